# Builds C# assemblies with the SDK's compiler alone, which needs neither MSBuild nor NuGet.

include_guard(GLOBAL)

# The last match of a pattern, in version order.
function(creator_newest_match variable pattern)
    file(GLOB matches ${pattern})
    list(SORT matches COMPARE NATURAL)
    list(POP_BACK matches newest)
    set(${variable} "${newest}" PARENT_SCOPE)
endfunction()

# Sets CREATOR_DOTNET_ROOT, and the SDK's folders below it, in the caller's scope.
function(creator_find_dotnet_sdk)
    find_program(CREATOR_DOTNET_ON_PATH dotnet)
    mark_as_advanced(CREATOR_DOTNET_ON_PATH)
    set(roots ${CREATOR_DOTNET_ROOT} $ENV{DOTNET_ROOT})
    if(CREATOR_DOTNET_ON_PATH)
        file(REAL_PATH ${CREATOR_DOTNET_ON_PATH} command)
        cmake_path(GET command PARENT_PATH folder)
        list(APPEND roots ${folder} ${folder}/../lib/dotnet)
    endif()
    foreach(root IN LISTS roots ITEMS /usr/share/dotnet /usr/lib/dotnet $ENV{HOME}/.dotnet)
        creator_newest_match(roslyn "${root}/sdk/10.*/Roslyn/bincore")
        creator_newest_match(framework "${root}/packs/Microsoft.NETCore.App.Ref/10.*/ref/net10.0")
        if(roslyn AND framework)
            set(CREATOR_DOTNET_ROOT ${root} CACHE PATH "The folder of the .NET 10 SDK" FORCE)
            set(CREATOR_ROSLYN_FOLDER ${roslyn} PARENT_SCOPE)
            set(CREATOR_FRAMEWORK_FOLDER ${framework} PARENT_SCOPE)
            return()
        endif()
    endforeach()
    message(FATAL_ERROR "The .NET 10 SDK was not found. Install it from https://dotnet.microsoft.com/download and set "
                        "DOTNET_ROOT to its folder, or configure with -DCREATOR_SCRIPTING=OFF.")
endfunction()

# creator_add_assembly(Name [SOURCES files...] [OUTPUT_DIRECTORY folder] [REFERENCES targets-or-files...]
#                      [SCRIPTS [MODULES names...]] [ROSLYN] [EXECUTABLE] [RUNTIME_CONFIG file])
#
# Makes the target Name, whose ASSEMBLY property is the path of Name.dll.
#   SOURCES           Default: the .cs files of the calling folder and below.
#   OUTPUT_DIRECTORY  Default: CREATOR_MANAGED_DIR, the folder of CreatorEngine.dll, for Creator's own assemblies;
#                     the current binary folder with SCRIPTS.
#   SCRIPTS           Uses the script API and its generator: for a host's assembly, or prebuilt scripts.
#   MODULES           The modules whose C# it may use, such as Ai. Default: the default modules.
#   ROSLYN            Is compiled against the SDK's copy of Roslyn, and then asks for no more than the first .NET 10 SDK's.
#   EXECUTABLE        Has an entry point. RUNTIME_CONFIG is copied beside it as Name.runtimeconfig.json.
function(creator_add_assembly name)
    cmake_parse_arguments(ARG "SCRIPTS;ROSLYN;EXECUTABLE" "OUTPUT_DIRECTORY;RUNTIME_CONFIG" "SOURCES;REFERENCES;MODULES" ${ARGN})
    creator_find_dotnet_sdk()
    if(NOT ARG_SOURCES)
        file(GLOB_RECURSE ARG_SOURCES CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cs)
        list(FILTER ARG_SOURCES EXCLUDE REGEX "(^|/)(bin|obj|build[^/]*|\\.[^/]*)/")
    endif()
    if(NOT ARG_OUTPUT_DIRECTORY)
        if(ARG_SCRIPTS)
            set(ARG_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
        else()
            set(ARG_OUTPUT_DIRECTORY ${CREATOR_MANAGED_DIR})
        endif()
    endif()
    set(assembly ${ARG_OUTPUT_DIRECTORY}/${name}.dll)
    set(work ${CMAKE_CURRENT_BINARY_DIR}/${name}.dir)
    file(MAKE_DIRECTORY ${ARG_OUTPUT_DIRECTORY})

    set(usings System System.Collections.Generic System.IO System.Linq System.Threading System.Threading.Tasks)
    set(options -nologo -nostdlib -optimize -deterministic -debug:embedded -nullable:enable -unsafe -warn:9999
                "-out:\"${assembly}\"")
    set(inputs)
    set(targets)
    if(CREATOR_WERROR)
        list(APPEND options -warnaserror)
    endif()
    if(NOT ARG_EXECUTABLE)
        list(APPEND options -target:library)
    endif()
    if(ARG_SCRIPTS)
        if(NOT ARG_MODULES AND NOT "MODULES" IN_LIST ARG_KEYWORDS_MISSING_VALUES)
            set(ARG_MODULES ${CREATOR_SCRIPT_MODULES})
        endif()
        list(TRANSFORM ARG_MODULES PREPEND CreatorEngine.Modules.)
        foreach(used IN LISTS ARG_MODULES ITEMS CreatorEngine)
            if(NOT TARGET ${used})
                set(used ${CREATOR_MANAGED_DIR}/${used}.dll)
            endif()
            list(APPEND ARG_REFERENCES ${used})
        endforeach()
    endif()
    if(ARG_SCRIPTS OR name STREQUAL "CreatorEngine")
        set(generator ${CREATOR_MANAGED_DIR}/CreatorEngine.Generator.dll)
        list(APPEND options "-analyzer:\"${generator}\"")
        list(APPEND inputs ${generator})
        if(TARGET CreatorEngine.Generator)
            list(APPEND targets CreatorEngine.Generator)
        endif()
    endif()
    if(name MATCHES "^CreatorEngine($|\\.Modules\\.)")
        list(APPEND usings System.Numerics)
        list(APPEND options "-doc:\"${ARG_OUTPUT_DIRECTORY}/${name}.xml\"" -nowarn:1591,1573)
    endif()
    set(retarget)
    if(ARG_ROSLYN)
        get_target_property(tool Retarget ASSEMBLY)
        set(retarget COMMAND ${CREATOR_DOTNET_ROOT}/dotnet exec ${tool} ${assembly})
        list(APPEND inputs ${tool})
        list(APPEND targets Retarget)
        list(APPEND ARG_REFERENCES ${CREATOR_ROSLYN_FOLDER}/Microsoft.CodeAnalysis.dll
                                   ${CREATOR_ROSLYN_FOLDER}/Microsoft.CodeAnalysis.CSharp.dll)
        list(APPEND options -nowarn:1701,1702)
    endif()

    file(GLOB framework ${CREATOR_FRAMEWORK_FOLDER}/*.dll)
    foreach(reference IN LISTS framework)
        list(APPEND options "-reference:\"${reference}\"")
    endforeach()
    foreach(reference IN LISTS ARG_REFERENCES)
        if(TARGET ${reference})
            list(APPEND targets ${reference})
            get_target_property(reference ${reference} ASSEMBLY)
        endif()
        list(APPEND options "-reference:\"${reference}\"")
        list(APPEND inputs ${reference})
    endforeach()

    list(TRANSFORM usings REPLACE "^(.+)$" "global using \\1@semicolon@\n")
    list(JOIN usings "" usings)
    set(semicolon ";")
    file(CONFIGURE OUTPUT ${work}/Usings.g.cs CONTENT "${usings}" @ONLY)
    foreach(source IN LISTS ARG_SOURCES ITEMS ${work}/Usings.g.cs)
        cmake_path(ABSOLUTE_PATH source)
        list(APPEND options "\"${source}\"")
        list(APPEND inputs ${source})
    endforeach()
    list(JOIN options "\n" options)
    file(CONFIGURE OUTPUT ${work}/csc.rsp CONTENT "@options@\n" @ONLY)
    if(ARG_RUNTIME_CONFIG)
        configure_file(${ARG_RUNTIME_CONFIG} ${ARG_OUTPUT_DIRECTORY}/${name}.runtimeconfig.json COPYONLY)
    endif()

    # Starting the compiler takes longer than most assemblies do, and Creator's own build has dozens.
    set(server)
    if(CMAKE_PROJECT_NAME STREQUAL "Creator")
        set(server -shared -keepalive:300)
    endif()

    add_custom_command(OUTPUT ${assembly}
        COMMAND ${CMAKE_COMMAND} -E env DOTNET_TieredPGO=0 DOTNET_gcServer=0 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
                ${CREATOR_DOTNET_ROOT}/dotnet exec ${CREATOR_ROSLYN_FOLDER}/csc.dll ${server} -noconfig @${work}/csc.rsp
        ${retarget}
        DEPENDS ${inputs} ${work}/csc.rsp
        COMMENT "Compiling ${name}.dll"
        VERBATIM)
    add_custom_target(${name} ALL DEPENDS ${assembly})
    set_target_properties(${name} PROPERTIES ASSEMBLY ${assembly})
    if(targets)
        add_dependencies(${name} ${targets})
    endif()
endfunction()
