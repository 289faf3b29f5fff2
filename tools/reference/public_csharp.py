#!/usr/bin/python3
"""Doxygen's input filter: prints a C# file's public declarations, in the older syntax that Doxygen reads.

It relies on the layout that `dotnet format whitespace` gives.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

TYPE = re.compile(r"(?P<start>[\w ]*?)\b(?P<record>record )?(?P<kind>class|struct|interface|enum) (?P<name>\w+)"
                  r"(?P<generics><.*?>)?(?:\((?P<parameters>.*?)\))?(?P<bases> : .*| where .*)?")
ATTRIBUTES = re.compile(r"\[(?:HostF|NotNull|DoesNotReturn|Caller|MaybeNull|Interpolated|Obsolete|MethodImpl)[^]]*\] *")


@dataclass
class Declaration:
    comment: str
    head: str
    rest: str
    is_hidden: bool


def head_length(code: str) -> int:
    """Where the body or the initializer starts."""
    depth = 0
    for mark in re.finditer(r"operator *[=!<>]=?|[(){=;]", code):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if depth == 0 and mark[0] in ("{", "=", ";"):
            return mark.start()
    return len(code)


def inherited(name: str, text: str) -> str:
    """The summary of the member of this name if `text` has it, or else a link."""
    found = re.search(rf"(<summary>(?:(?!<summary>).|\n *///)*</summary>)\n(?: *///.*\n)*.* {name}\b", text)
    return found[1] if found else f'<summary>As <see cref="{name}"/>.</summary>'


def declarations(text: str, indent: str) -> Iterator[Declaration]:
    """Those whose first line has exactly this indentation."""
    pattern = rf"^((?:{indent}(?:///.*|\[.*\])\n)*){indent}([\w[].*\n(?:(?:{indent}[ {{}}].*)?\n)*)"
    for before, code in re.findall(pattern, text + "\n", re.MULTILINE):
        comment = "".join(re.findall(r"///.*\n", before))
        comment = re.sub(r'<inheritdoc cref="([^"({]*).*?/>', lambda found: inherited(found[1], text), comment)
        comment = re.sub(r'(cref="[\w.]+)\{\w+\}', r"\1", comment)
        code = ATTRIBUTES.sub("", code)
        length = head_length(code)
        head = " ".join(re.sub(r"\b(unsafe|partial|scoped) ", "", code[:length]).split())
        yield Declaration(comment, head, code[length:], "EditorBrowsableState.Never" in before + head)


def member(declared: Declaration) -> str:
    head = re.sub(r"\) : (base|this)\(.*", ")", declared.head)
    if re.search(r"\)( where .*)?$", head):
        return head + " {}"
    if declared.rest.startswith("=>"):
        return head + " { get; }"
    if declared.rest.startswith("{"):
        is_set = re.search(r"(?<!private )(?<!internal )\b(set|init)\b *[;={\n]", declared.rest)
        return head + (" { get; set; }" if is_set else " { get; }")
    return head + (" " + declared.rest.strip() if " const " in head else ";")


def public_part(text: str, indent: str = "", is_interface: bool = False) -> Iterator[str]:
    for declared in declarations(text, indent):
        if is_interface:
            declared.head = "public " + declared.head
        if declared.is_hidden or not re.match(r"public |protected (?!internal)", declared.head):
            continue
        found = TYPE.fullmatch(declared.head)
        if not found:
            yield declared.comment + member(declared)
        elif found["kind"] == "enum":
            yield f"{declared.comment}public enum {found['name']} {declared.rest}"
        else:
            bases = re.sub(r"\(.*?\)", "", found["bases"] or "")
            yield f"{declared.comment}{found['start']}{found['kind']} {found['name']}{found['generics'] or ''}{bases} {{"
            if parameters := found["parameters"]:
                yield f"public {found['name']}({parameters}) {{}}"
                if found["record"]:
                    yield from (f"public {each.split(' = ')[0]} {{ get; }}" for each in parameters.split(", "))
            yield from public_part(declared.rest, indent + "    ", found["kind"] == "interface")
            yield "}"


if __name__ == "__main__":
    source = Path(sys.argv[1]).read_text(encoding="utf-8")
    if "\nnamespace CreatorEngine;\n" in "\n" + source:
        print("namespace CreatorEngine {", *public_part(source), "}", sep="\n")
