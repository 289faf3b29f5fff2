using System.Runtime.CompilerServices;

// tests/publish walks a pending await with this, in code that is compiled ahead of time.
[assembly: InternalsVisibleTo("Rewind")]
