#include "reload/sample_project.hpp"

#include <creator/scripting.hpp>

#include <fmt/format.h>

#include <fstream>
#include <random>

namespace creator::bench {
namespace {

constexpr std::string_view unit_source = R"cs(using System.Numerics;
using CreatorEngine;

public class Unit{0} : Behaviour
{{
    enum Mood {{ Calm, Wary, Angry }}

    [SerializeField] float speed = 1.5f;
    [SerializeField] int health = 100;
    readonly List<float> samples = new();
    readonly Dictionary<string, int> stock = new() {{ ["arrows"] = {0}, ["potions"] = 2 }};
    Vector3 goal = new({0}, 0, 3);
    Mood mood;
    int announced;
    {2}

    public float Score {{ get; private set; }}

    public override void Update(float dt)
    {{
        int revision = {1};
        if (announced != revision)
        {{
            announced = revision;
            Log($"revision {{revision}}");
        }}
        Remember(dt * speed);
        mood = Judge(Threat());
        Move(dt);
        Score += Spread() + Trade("arrows", 1) + Describe().Length;
    }}

    void Remember(float sample)
    {{
        samples.Add(sample + samples.Count);
        if (samples.Count > 8)
        {{
            samples.RemoveAt(0);
        }}
    }}

    float Threat()
    {{
        float total = 0;
        for (int i = 0; i < samples.Count; i++)
        {{
            total += samples[i] * (i % 2 == 0 ? 1.25f : -0.5f);
        }}
        return total / Math.Max(1, health);
    }}

    static Mood Judge(float threat) => threat switch
    {{
        < 0.1f => Mood.Calm,
        < 0.6f => Mood.Wary,
        _ => Mood.Angry,
    }};

    void Move(float dt)
    {{
        Vector3 toGoal = goal - Transform.LocalPosition;
        if (toGoal.LengthSquared() < 0.01f)
        {{
            goal = -goal;
            return;
        }}
        float pace = mood == Mood.Angry ? speed * 2 : speed;
        Transform.LocalPosition += Vector3.Normalize(toGoal) * pace * dt;
    }}

    float Spread()
    {{
        float mean = samples.Average();
        return samples.Where(sample => sample > mean)
            .Select(sample => (sample - mean) * (sample - mean))
            .OrderBy(square => square)
            .Take(3)
            .Sum();
    }}

    int Trade(string item, int amount)
    {{
        if (!stock.TryGetValue(item, out int held))
        {{
            return 0;
        }}
        foreach (string other in stock.Keys.ToList())
        {{
            stock[other] = other == item ? (held + amount) % 50 : stock[other];
        }}
        return held;
    }}

    string Describe() => $"{{mood}} with {{health}} health and {{stock.Count}} kinds of item";

    public override void OnDestroy()
    {{
        Log($"score {{Score}}");
    }}
}}
)cs";

constexpr std::string_view project_source = R"xml(<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>net10.0</TargetFramework>
    <AssemblyName>GameScripts</AssemblyName>
    <ImplicitUsings>enable</ImplicitUsings>
    <Nullable>enable</Nullable>
    <AllowUnsafeBlocks>true</AllowUnsafeBlocks>
  </PropertyGroup>
  <ItemGroup>
    <Reference Include="{0}/CreatorEngine.dll" Private="false" />
    <Reference Include="{0}/CreatorEngine.Modules.*.dll" Private="false" />
    <Analyzer Include="{0}/CreatorEngine.Generator.dll" />
  </ItemGroup>
</Project>
)xml";

} // namespace

SampleProject::SampleProject(int files)
    : folder_(std::filesystem::temp_directory_path() / fmt::format("creator-reload-{:08x}", std::random_device()())),
      files_(files)
{
    std::filesystem::create_directories(folder_);
    std::ofstream(folder_ / "Game.csproj") << fmt::format(project_source, default_managed_folder().string());
    for (int unit = 0; unit < files; ++unit) {
        save(unit, "");
    }
}

SampleProject::~SampleProject()
{
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

void SampleProject::edit(EditKind kind)
{
    ++revision_;
    save(revision_ % files_, kind == EditKind::Shape ? fmt::format("public int Added{0} = {0};", revision_) : "");
}

void SampleProject::save(int unit, const std::string& added_field) const
{
    std::ofstream(folder_ / "saving.tmp") << fmt::format(unit_source, unit, revision_, added_field);
    std::filesystem::rename(folder_ / "saving.tmp", folder_ / fmt::format("Unit{}.cs", unit));
}

} // namespace creator::bench
