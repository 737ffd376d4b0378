"""Bundles, packed by the real CLI in a project outside the checkout."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[3]


def need(found, tool):
    if not found:
        assert "CI" not in os.environ, f"CI lacks {tool}"
        pytest.skip(f"for lack of {tool}")


def examples(page):
    found = re.findall(r"```python\n(.*?)```", (REPOSITORY / page).read_text(), re.DOTALL)
    assert found
    return found


class Project:
    def __init__(self, root, cli):
        self.root, self.cli = root, cli

    def run(self, *arguments, status=0):
        environment = {**os.environ, "UDFTWIN_JAVA_OPTS": "-XX:TieredStopAtLevel=1"}
        command = [self.cli, *map(str, arguments)]
        done = subprocess.run(command, cwd=self.root, env=environment, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    def copy(self, original, name=None):
        name = name or original
        shutil.copytree(REPOSITORY / "udfs" / original, self.root / "udfs" / name)
        shutil.copy(REPOSITORY / "specs" / f"{original}.feature", self.root / "specs" / f"{name}.feature")

    def pack(self, name, *options):
        self.run("pack", name, "-o", f"bundles/{name}", "--without-kernel", "--fuzz", "0", *options)
        return self.root / "bundles" / name

    def catalog(self, name):
        """The bundle of a UDF of the catalog."""
        if not (self.root / "udfs" / name).exists():
            self.copy(name)
            self.pack(name)
        return self.root / "bundles" / name

    def variant(self, original, name, result, first, *options):
        """The bundle of a UDF of one string, whose conversion runs the statement `first` before its own code."""
        self.copy(original, name)
        file = self.root / "udfs" / name / "cpu.rs"
        own = file.read_text().replace("pub fn row(", "fn own(")
        file.write_text(f"{own}\npub fn row(text: Option<Str>) -> Row<{result}> {{ {first} own(text) }}\n")
        return self.pack(name, *options)

    def declare(self, name, args, returns, row, code):
        """The bundle of a UDF that has no original."""
        folder = self.root / "udfs" / name
        folder.mkdir()
        (folder / "udf.toml").write_text(f"args = '{args}'\nreturns = '{returns}'\n")
        (folder / "cpu.rs").write_text(f"use udftwin_row::prelude::*;\n{code}\n")
        header = " | ".join(re.findall(r"(\w+) [A-Z]", args))
        (self.root / "specs" / f"{name}.feature").write_text(
            f'Feature: f\nBackground:\nGiven a function of "{args}" that returns "{returns}"\n'
            f"Scenario: s\nThen each row has its outcome:\n| {header} | outcome |\n| {row} |\n"
        )
        return self.pack(name)


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    cli = shutil.which("udftwin")
    need(cli, "udftwin on the PATH")
    root = tmp_path_factory.mktemp("a project")
    for folder in ("udfs", "specs"):
        (root / folder).mkdir()
    return Project(root, cli)


@pytest.fixture(scope="session")
def jvm(project):
    tools = json.loads(project.run("doctor", "--json"))["tools"]
    need(tools["JDK"]["found"] and tools["Spark"]["found"], "a JDK and Spark")


@pytest.fixture(scope="session")
def converted(project, jvm):
    project.copy("word_count", "converted")
    project.run("convert", "converted", "--force")
    return project.pack("converted")


@pytest.fixture(scope="session")
def open_bundle(project, jvm):
    """It leaves one text to its original."""
    deferral = 'if text.as_deref() == Some("ask the JVM") { return defer("it is rare"); }'
    return project.variant("word_count", "partial", "i32", deferral)
