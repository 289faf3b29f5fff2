creator_find_dotnet_sdk()
cmake_path(SET framework NORMALIZE ${CREATOR_ROSLYN_FOLDER}/../../Microsoft.Build.Framework.dll)
creator_add_assembly(CreatorEngine.MSBuild REFERENCES ${framework}
                     SOURCES BuildLogger.cs ProjectText.cs SurveyScripts.cs ../CreatorEngine/Reload/Wire.cs)
configure_file(CreatorEngine.Scripts.targets ${CREATOR_MANAGED_DIR}/ COPYONLY)
