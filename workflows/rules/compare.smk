COMPARE = config["compare"]
TARGETS.append(f"{OUT}/compare/run.json")


rule compare_shard:
    input:
        study=COMPARE["study"],
    output:
        shard_file("compare"),
    params:
        flags(COMPARE),
    threads: THREADS
    shell:
        "{CUPEL} compare {input.study:q} {params} --threads {threads} --shard {wildcards.index}/{SHARDS} --out {output:q}"


rule compare_merge:
    input:
        study=COMPARE["study"],
        shards=shard_files("compare"),
    output:
        f"{OUT}/compare/run.json",
    params:
        flags(COMPARE),
    threads: THREADS
    shell:
        "{CUPEL} compare {input.study:q} {params} --threads {threads} --out {OUT:q}/compare --merge {input.shards:q}"
