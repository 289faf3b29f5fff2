# cmake -DFOLDER=src/ai -DALLOWED=ai,core -P CheckIncludes.cmake fails if a file in the folder includes a private
# header of a folder that is not allowed.

string(REPLACE "," "|" allowed ${ALLOWED})
file(GLOB_RECURSE files ${FOLDER}/*.cpp ${FOLDER}/*.hpp)
foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include (\"[^\"]*/|<(\\.\\.|src)/)")
    list(FILTER includes EXCLUDE REGEX "^#include \"(${allowed})/[^.]")
    foreach(include IN LISTS includes)
        message(SEND_ERROR "${file}: ${include} is private to another part; use its headers in include/creator")
    endforeach()
endforeach()
