"""Java itself decides the answers of the pool.

Each proposition has an entry in `proofs/<topic>.toml`, under its exact `text`. The entry names a
section of the Java SE 8 specifications (`spec`), or gives a program: declarations (`types`) and
statements (`main`), in which `$1` and `$2` stand for the code that the proposition quotes.
`claim` is the outcome that the proposition predicts; `fact` is the real one, where it differs.
An outcome is `compiles`, `prints TEXT`, `throws CLASS` or `rejected JAVAC-CODE`.
"""

import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from milhao.bank import pool

FOLDER = Path(__file__).with_name("proofs")
PROOFS = {
    f"{file.stem.replace('-', '_')}_{number}": proof
    for file in sorted(FOLDER.glob("*.toml"))
    for number, proof in enumerate(tomllib.loads(file.read_text("utf-8"))["proof"], start=1)
}
PROGRAMS = [name for name, proof in PROOFS.items() if "spec" not in proof]
ANSWERS = {proposition.text: proposition.answer for proposition in pool().propositions}


def quoted_code(proof):
    return re.findall("`(.*?)`", proof["text"])


def template(proof):
    return (
        f"{proof.get('types', '')}\n"
        "public class Main { public static void main(String[] args) throws Exception {\n"
        f"{proof.get('main', '')}\n}} }}\n"
    )


def program(proof):
    return re.sub(r"\$(\d)", lambda mark: quoted_code(proof)[int(mark[1]) - 1], template(proof))


def has_jdk():
    if not (shutil.which("javac") and shutil.which("java")):
        return False
    # The harness needs Java 11; on macOS, `javac` may be a stub that offers a download.
    version = subprocess.run(["javac", "-version"], capture_output=True, text=True).stdout
    return any(int(major) >= 11 for major in re.findall(r"javac (\d+)", version))


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    if not has_jdk():
        pytest.skip("the proofs need a JDK, version 11 or later")
    work = tmp_path_factory.mktemp("proofs")
    for name in PROGRAMS:
        (work / name).mkdir()
        heading = f"package {name}; import harness.Jdk;"
        (work / name / "Main.java").write_text(heading + program(PROOFS[name]), "utf-8")
    shutil.copy(FOLDER / "Jdk.java", work)
    quick_start = "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"
    subprocess.run(["java", *quick_start, FOLDER / "Prover.java", *PROGRAMS], cwd=work, check=True)
    return {name: (work / name / "outcome").read_text("utf-8") for name in PROGRAMS}


def test_each_proposition_has_one_proof():
    assert sorted(proof["text"] for proof in PROOFS.values()) == sorted(ANSWERS)


def test_what_no_program_decides_names_its_section():
    for name in PROOFS.keys() - PROGRAMS:
        assert re.match(r"(JLS|JVMS) \d+(\.\d+)+, \w", PROOFS[name]["spec"]), name


def test_programs_hold_the_very_code_that_the_player_reads():
    for name, proof in PROOFS.items():
        assert len(set(re.findall(r"\$\d", template(proof)))) == len(quoted_code(proof)), name


@pytest.mark.parametrize("name", PROGRAMS)
def test_java_agrees_with_the_answer(name, outcomes):
    proof = PROOFS[name]
    assert outcomes[name] == proof.get("fact", proof["claim"])
    assert (outcomes[name] == proof["claim"]) == ANSWERS[proof["text"]]
