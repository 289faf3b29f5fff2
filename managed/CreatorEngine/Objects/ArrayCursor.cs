namespace CreatorEngine.Objects;

/// <summary>Sets the elements of an array of any rank, row by row.</summary>
internal readonly struct ArrayCursor(Array array)
{
    readonly int[] indices = new int[array.Rank];

    public void Put(object? value)
    {
        array.SetValue(value, indices);
        Skip();
    }

    public void Skip()
    {
        for (int axis = array.Rank - 1; axis >= 0 && ++indices[axis] == array.GetLength(axis); axis--)
        {
            indices[axis] = 0;
        }
    }
}
