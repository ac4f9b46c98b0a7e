use serde_json::json;

use crate::common::{Folder, has};

#[test]
fn each_engine_is_timed_and_checked() {
    let here = Folder::new();
    let report = here.json("bench acorn -g 100 --repeats 2 --threads 3");
    assert_eq!(report["threads"], 3);
    assert_eq!(report["instruction_set"], lifeleap::instruction_set());
    assert!(report["processor"].is_string());
    assert_eq!(report["workloads"][0]["agree"], true);
    let digest = &here.json("run acorn -g 100")["digest"];
    for (index, engine) in ["sparse", "hashlife", "streamlife", "auto"].into_iter().enumerate() {
        let row = &report["workloads"][0]["engines"][index];
        assert_eq!(json!([row["engine"], row["runs"], row["digest"]]), json!([engine, 2, digest]));
        for key in ["seconds", "generations_per_second", "cell_updates_per_second", "memory"] {
            assert!(row[key].as_f64().unwrap() > 0.0, "{key}");
        }
    }
}

#[test]
fn the_built_in_workloads_agree() {
    let table = Folder::new().output("bench -g 3 --repeats 1 --time-limit 1000");
    assert_eq!(table.matches("3 generations: the digests agree").count(), 5, "{table}");
}

#[test]
fn an_engine_that_cannot_finish_says_why() {
    let table =
        Folder::new().output("bench gosper-gun -g 1e15 --engine sparse,bounded --time-limit 0.05");
    has(&table, "no engine finished");
    has(&table, "the time limit passed");
    has(&table, "bounded did not start");
}

#[test]
fn a_sweep_is_saved_as_a_table_and_a_plot() {
    let here = Folder::new();
    let sweep = "bench glider -g 4,1e3 -g 1,000,000 --threads 1,3 --engine hashlife --repeats 1";
    let report = here.json(&format!("{sweep} -o a.csv --plot a.svg"));
    let workloads = report["workloads"].as_array().unwrap();
    let generations = Vec::from_iter(workloads.iter().map(|workload| &workload["generations"]));
    assert_eq!(json!(generations), json!(["4", "1000", "1000000"]));
    assert_eq!(workloads[0]["engines"][1]["threads"], 3);

    let table = here.read("a.csv");
    assert!(table.starts_with("pattern,rule,target,engine,threads,finished,"), "{table}");
    has(&table, "\nglider,B3/S23,1000,hashlife,3,true,1,1000,");
    assert_eq!(table.lines().count(), 7);
    has(&here.read("a.svg"), "hashlife, 3 threads");
}

#[test]
fn the_instruction_set_is_the_one_that_is_asked_for() {
    let baseline = if cfg!(target_arch = "x86_64") { "SSE2" } else { "Neon" };
    let here = Folder::new();
    let with = |name| {
        let mut command = here.command("bench glider -g 4 --repeats 1");
        command.env("LIFELEAP_SIMD", name).output().unwrap()
    };
    has(&String::from_utf8_lossy(&with(baseline).stdout), baseline);
    has(&String::from_utf8_lossy(&with("mmx").stderr), "LIFELEAP_SIMD is \"mmx\"");
}
