public static class Outer
{
    public static int Answer => Inner.Answer;
}
