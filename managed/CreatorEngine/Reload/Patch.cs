// The compiler is built with this file too.
namespace CreatorEngine.Reload;

/// <summary>New method bodies for a running assembly. The deltas are empty if code only moved.</summary>
internal sealed record Patch(bool IsForOverlay, byte[] Metadata, byte[] Code, byte[] Symbols, MovedFile[] Moves)
{
    /// <summary>A save has one for each assembly that it edits.</summary>
    public static Patch[] ReadAll(WireReader reader) =>
        reader.List(() => new Patch(reader.Flag(), reader.Bytes(), reader.Bytes(), reader.Bytes(), reader.List(() => MovedFile.Read(reader))));

    public static byte[] ToArray(List<Patch> patches)
    {
        var writer = new WireWriter();
        return writer.List(patches, each => writer.Flag(each.IsForOverlay).Bytes(each.Metadata).Bytes(each.Code).Bytes(each.Symbols)
            .List(each.Moves, file => file.Write(writer))).ToArray();
    }
}

/// <summary>A line and a column, both from 1.</summary>
internal readonly record struct TextPlace(int Line, int Column)
{
    public bool IsAfter(TextPlace other) => Line > other.Line || (Line == other.Line && Column > other.Column);
}

/// <summary>The text at <paramref name="From"/> is now at <paramref name="To"/>, and what follows it moved along.</summary>
internal readonly record struct TextMove(TextPlace From, TextPlace To)
{
    public TextPlace Apply(TextPlace place) => new(
        place.Line + To.Line - From.Line,
        place.Line == From.Line ? place.Column + To.Column - From.Column : place.Column);
}

/// <summary>Where an edit moved the code of one file that it did not recompile. The moves are in the file's order.</summary>
internal sealed record MovedFile(string Path, TextMove[] Moves)
{
    public static MovedFile Read(WireReader reader)
    {
        TextPlace Place() => new(reader.Number(), reader.Number());
        return new(reader.Text(), reader.List(() => new TextMove(Place(), Place())));
    }

    public void Write(WireWriter writer) => writer.Text(Path).List(
        Moves, move => writer.Number(move.From.Line).Number(move.From.Column).Number(move.To.Line).Number(move.To.Column));

    public TextPlace Apply(TextPlace place) => Moves.LastOrDefault(move => !move.From.IsAfter(place)).Apply(place);
}
