# Only the first round reads every variant, so only it is sharded.
MANB = config["manb"]
MODEL = f"{OUT}/manb.model"
CLASSIC = "--classic" if MANB.get("classic") else ""
COMPANIONS = {"bed": ["bim", "fam"], "pgen": ["pvar", "psam"]}


def reading(section):
    """A section's data and tables, with the files that go with them so that a change to any is noticed."""
    data = [section["data"]] if isinstance(section["data"], str) else section["data"]
    split = [path.rpartition(".") for path in data]
    companions = [f"{stem}.{other}" for stem, _, ending in split for other in COMPANIONS.get(ending, [])]
    tables = {key: section[key] for key in ["pheno", "covar"] if key in section}
    arguments = [*data, *(word for key, path in tables.items() for word in [f"--{key}", path])]
    return [*data, *companions, *tables.values()], f"{shlex.join(arguments)} {flags(section)}"


def option(name):
    return f"--{name} {float(MANB[name])}" if name in MANB else ""


TRAINING_FILES, TRAINING = reading(MANB)
TARGETS.append(MODEL)


rule manb_count:
    input:
        TRAINING_FILES,
    output:
        shard_file("counts"),
    params:
        f"{TRAINING} {CLASSIC}",
    threads: THREADS
    shell:
        "{CUPEL} manb count {params} --threads {threads} --shard {wildcards.index}/{SHARDS} --out {output:q}"


if CLASSIC:

    rule manb_model:
        input:
            shard_files("counts"),
        output:
            MODEL,
        params:
            f"{option('expected')} {option('prevalence')}",
        shell:
            "{CUPEL} manb merge {input:q} --classic {params} --out {output:q}"

else:

    rule manb_shortlist:
        input:
            shard_files("counts"),
        output:
            f"{OUT}/shards/round2.plan",
        params:
            option("expected"),
        shell:
            "{CUPEL} manb merge {input:q} {params} --next {output:q}"

    rule manb_answer:
        input:
            TRAINING_FILES,
            plan=f"{OUT}/shards/round{{index}}.plan",
        output:
            f"{OUT}/shards/round{{index}}.answer",
        params:
            TRAINING,
        threads: THREADS
        shell:
            "{CUPEL} manb count {params} --threads {threads} --plan {input.plan:q} --out {output:q}"

    rule manb_average:
        input:
            plan=f"{OUT}/shards/round2.plan",
            answer=f"{OUT}/shards/round2.answer",
        output:
            f"{OUT}/shards/round3.plan",
        shell:
            "{CUPEL} manb merge {input.answer:q} --plan {input.plan:q} --next {output:q}"

    rule manb_model:
        input:
            plan=f"{OUT}/shards/round3.plan",
            answer=f"{OUT}/shards/round3.answer",
        output:
            MODEL,
        params:
            option("prevalence"),
        shell:
            "{CUPEL} manb merge {input.answer:q} --plan {input.plan:q} {params} --out {output:q}"


if "predict" in MANB:
    NEW_FILES, NEW = reading(MANB["predict"])
    TARGETS.append(f"{OUT}/predictions.csv")

    rule manb_score:
        input:
            NEW_FILES,
            model=MODEL,
        output:
            shard_file("scores"),
        params:
            NEW,
        threads: THREADS
        shell:
            "{CUPEL} manb predict {input.model:q} {params} --threads {threads}"
            " --shard {wildcards.index}/{SHARDS} --out {output:q}"

    rule manb_predictions:
        input:
            shard_files("scores"),
        output:
            f"{OUT}/predictions.csv",
        shell:
            "{CUPEL} manb merge {input:q} --out {output:q}"
