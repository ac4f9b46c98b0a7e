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
