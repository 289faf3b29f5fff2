using System.Reflection.Metadata;
using System.Runtime.CompilerServices;
using Microsoft.CodeAnalysis;

namespace CreatorEngine.Compiler.Patching;

/// <summary>A call of a method with a <c>[CallerLineNumber]</c> has its line compiled in, so moving it changes it.</summary>
internal static class CallerLines
{
    static readonly ConditionalWeakTable<PortableExecutableReference, string[]> WordsByLibrary = [];

    public static bool MayBeIn(ScriptFile file, Snapshot build) =>
        build.Files.Any(script => script.UsesCallerLines)
        || build.Whole.Complete.References.OfType<PortableExecutableReference>()
            .Where(library => build.Request.References.Contains(library.FilePath))
            .SelectMany(library => WordsByLibrary.GetValue(library, WordsOfCalls))
            .Any(word => file.Text.Contains(word, StringComparison.Ordinal));

    /// <summary>For each such method of a library, text that every call of it has.</summary>
    static string[] WordsOfCalls(PortableExecutableReference library)
    {
        using var assembly = (AssemblyMetadata)library.GetMetadata();
        MetadataReader reader = assembly.GetModules()[0].GetMetadataReader();
        bool IsCallerLine(CustomAttributeHandle attribute) =>
            reader.GetCustomAttribute(attribute).Constructor is { Kind: HandleKind.MemberReference } constructor
            && reader.GetMemberReference((MemberReferenceHandle)constructor).Parent is { Kind: HandleKind.TypeReference } type
            && reader.StringComparer.Equals(reader.GetTypeReference((TypeReferenceHandle)type).Name, nameof(CallerLineNumberAttribute));
        // A constructor, an indexer or a delegate is called without its name.
        return [.. reader.MethodDefinitions.Select(reader.GetMethodDefinition)
            .Where(method => method.GetParameters().Any(parameter => reader.GetParameter(parameter).GetCustomAttributes().Any(IsCallerLine)))
            .Select(method => reader.GetString(method.Name) is not (".ctor" or "get_Item" or "set_Item" or "Invoke") and var name ? name : "")];
    }
}
