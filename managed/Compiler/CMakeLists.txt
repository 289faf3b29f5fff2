file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cs)
list(FILTER sources EXCLUDE REGEX "/managed/Compiler/(bin|obj)/")
creator_add_assembly(CreatorEngine.Compiler EXECUTABLE ROSLYN RUNTIME_CONFIG runtimeconfig.json
                     SOURCES ${sources} ../CreatorEngine/Reload/Wire.cs ../CreatorEngine/Reload/Patch.cs
                             ../CreatorEngine/Reload/Outline.cs ../CreatorEngine/Reload/Overlay.cs)
