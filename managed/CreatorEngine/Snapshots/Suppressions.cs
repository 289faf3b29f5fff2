using System.Diagnostics.CodeAnalysis;

// Snapshots reflect on whatever the game has, through the matching that swaps use. A published game keeps its own
// assemblies whole and all that SurveyRoots names, and a type that it lacks is listed as lost.
[assembly: UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "See above.")]
[assembly: UnconditionalSuppressMessage("Trimming", "IL2055", Justification = "See above.")]
[assembly: UnconditionalSuppressMessage("Trimming", "IL2057", Justification = "See above.")]
[assembly: UnconditionalSuppressMessage("Trimming", "IL2059", Justification = "See above.")]
[assembly: UnconditionalSuppressMessage("Trimming", "IL2060", Justification = "See above.")]
[assembly: UnconditionalSuppressMessage("Trimming", "IL2067", Justification = "See above.")]
[assembly: UnconditionalSuppressMessage("Trimming", "IL2070", Justification = "See above.")]
[assembly: UnconditionalSuppressMessage("Trimming", "IL2072", Justification = "See above.")]
[assembly: UnconditionalSuppressMessage("Trimming", "IL2075", Justification = "See above.")]
[assembly: UnconditionalSuppressMessage("Trimming", "IL2077", Justification = "See above.")]
[assembly: UnconditionalSuppressMessage("Trimming", "IL2080", Justification = "See above.")]
[assembly: UnconditionalSuppressMessage("Trimming", "IL2094", Justification = "See above.")]
[assembly: UnconditionalSuppressMessage("Trimming", "IL2111", Justification = "See above.")]
[assembly: UnconditionalSuppressMessage("AOT", "IL3050", Justification = "See above.")]
