SIMULATE = config["simulate"]
TARGETS.append(f"{OUT}/simulate/summary.csv")


rule simulate_shard:
    input:
        SIMULATE["world"],
    output:
        shard_file("simulate"),
    params:
        flags(SIMULATE),
    threads: THREADS
    shell:
        "{CUPEL} simulate study {input:q} {params} --threads {threads} --shard {wildcards.index}/{SHARDS} --out {output:q}"


rule simulate_merge:
    input:
        shard_files("simulate"),
    output:
        f"{OUT}/simulate/summary.csv",
    shell:
        "{CUPEL} simulate merge {input:q} --out {OUT:q}/simulate"
