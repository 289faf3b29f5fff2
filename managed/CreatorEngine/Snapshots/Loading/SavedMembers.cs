using System.Globalization;
using System.Reflection;
using CreatorEngine.Reload;
using CreatorEngine.Reload.Carrying;
using CreatorEngine.Snapshots.Saving;

// The code that wrote a snapshot is not loaded. These answer for it from the file, so that it is matched with the running
// code just as the old code of a swap is. They know only what that asks.
namespace CreatorEngine.Snapshots.Loading;

internal sealed class SavedType(Spelling spelling, string name) : TypeDelegator(typeof(object))
{
    public Spelling Spelling => spelling;

    public override string Name => name;

    /// <summary>The definition of a generic type, an array's element, or the class around a nested one.</summary>
    public SavedType? Outer { get; init; }

    public SavedType[] Arguments { get; init; } = [];

    public int Rank { get; init; }

    /// <summary>Of its assembly: see <see cref="Code.GameCode.HomeOf"/>.</summary>
    public string Home { get; init; } = "";

    public string SavedName { get; init; } = "";

    /// <summary>As <see cref="GameType.FullName"/>.</summary>
    public string SourceName { get; init; } = "";

    public bool IsStruct { get; init; }

    /// <summary>How many types it takes to spell it.</summary>
    public int Weight => field == 0 ? field = 1 + (Outer?.Weight ?? 0) + Arguments.Sum(argument => argument.Weight) : field;

    public Storage Storage { get; set; }

    /// <summary>The bytes of a plain value, or how often an inline array repeats its field.</summary>
    public int Extent { get; set; }

    public SavedField[] Fields { get; set; } = [];

    public SavedField[] Statics { get; set; } = [];

    public EnumMembers? Members { get; set; }

    public ClassOutline? Outline { get; set; }

    /// <summary>The methods and state machines of its outline, by their tokens.</summary>
    public Dictionary<int, MemberInfo> Functions { get; } = [];

    public int Token { get; set; }

    public SavedType Definition => spelling == Spelling.Generic ? Outer! : this;

    public override int MetadataToken => Token;

    public override string FullName => Definition.SavedName;

    public override Type UnderlyingSystemType => this;

    public override Type? DeclaringType => Definition.Spelling == Spelling.Declared ? Definition.Outer : null;

    public override bool IsConstructedGenericType => spelling == Spelling.Generic;

    public override Type[] GenericTypeArguments => [.. Arguments];

    public override Type GetGenericTypeDefinition() => Definition;

    public override Type? GetElementType() => spelling == Spelling.Array ? Outer : null;

    public override int GetArrayRank() => Rank;

    public override FieldInfo[] GetFields(BindingFlags bindingAttr) => [.. Fields.OrderBy(field => field.Place)];

    public override FieldInfo? GetField(string name, BindingFlags bindingAttr) => Array.Find(Fields, field => field.Name == name);

    public override string ToString() => name;

    protected override bool IsValueTypeImpl() => Definition.IsStruct;

    protected override bool IsArrayImpl() => spelling == Spelling.Array;

    protected override bool HasElementTypeImpl() => spelling == Spelling.Array;
}

/// <param name="owner">The class that declares it, as shown to the user.</param>
internal sealed class SavedField(SavedType holder, string name, string owner, SavedType type, string[] tupleNames) : FieldInfo
{
    public SavedType Type => type;

    public string[] TupleNames => tupleNames;

    /// <summary>Whether records have it.</summary>
    public bool IsStored { get; init; }

    /// <summary>Its place in the order of declaration.</summary>
    public int Place { get; init; }

    public int InRecord { get; set; }

    public FieldName AsName => new(owner, Objects.Reflect.PlainName(this), new LastingType(type), IsGames: true, IsEvent: false);

    public override string Name => name;

    public override Type FieldType => type;

    public override Type DeclaringType => holder;

    public override Type ReflectedType => holder;

    public override FieldAttributes Attributes => FieldAttributes.Private;

    public override RuntimeFieldHandle FieldHandle => throw new NotSupportedException();

    public override bool IsDefined(Type attributeType, bool inherit) => false;

    public override object[] GetCustomAttributes(bool inherit) => [];

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => [];

    public override object GetValue(object? obj) => throw new NotSupportedException();

    public override void SetValue(object? obj, object? value, BindingFlags invokeAttr, Binder? binder, CultureInfo? culture) => throw new NotSupportedException();
}

internal sealed class SavedMethod(SavedType holder, string name, bool isStatic, SavedType[] arguments, SavedType[] parameters) : MethodInfo
{
    public SavedType Holder => holder;

    /// <summary>0 unless it is a function of its class's outline.</summary>
    public override int MetadataToken => ((SavedType)Objects.Reflect.WrittenClassOf(holder)).Functions
        .FirstOrDefault(each => each.Value is SavedMethod known && known.Name == name && known.Holder.Equals(holder.Definition)).Key;

    public override string Name => name;

    public override Type DeclaringType => holder;

    public override Type ReflectedType => holder;

    public override MethodAttributes Attributes => isStatic ? MethodAttributes.Static : default;

    public override bool IsGenericMethod => arguments.Length > 0;

    public override RuntimeMethodHandle MethodHandle => throw new NotSupportedException();

    public override ICustomAttributeProvider ReturnTypeCustomAttributes => throw new NotSupportedException();

    public override Type[] GetGenericArguments() => [.. arguments];

    public override ParameterInfo[] GetParameters() => [.. parameters.Select(type => new Parameter(type))];

    public override MethodInfo GetBaseDefinition() => this;

    public override MethodImplAttributes GetMethodImplementationFlags() => default;

    public override bool IsDefined(Type attributeType, bool inherit) => false;

    public override object[] GetCustomAttributes(bool inherit) => [];

    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => [];

    public override object Invoke(object? obj, BindingFlags invokeAttr, Binder? binder, object?[]? parameters, CultureInfo? culture) => throw new NotSupportedException();

    sealed class Parameter(Type type) : ParameterInfo
    {
        public override Type ParameterType => type;
    }
}
