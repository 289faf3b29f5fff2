/// OpenAL Soft is not instrumented, so ThreadSanitizer sees the copies in its own queues, but not the atomics that
/// order them.
extern "C" const char* __tsan_default_suppressions()
{
    return "called_from_lib:libopenal.so.1\n";
}
