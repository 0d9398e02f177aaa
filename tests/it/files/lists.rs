//! Catalogues, pairs and keyword lists as people save them.

use std::fs;

use super::run;

#[test]
fn a_file_of_pairs_needs_no_header() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("items.csv"), "id,cost\nowl,1\nhawk,1\nwren,1\nTotal,3\n")
        .unwrap();
    for pairs in ["a,b,similarity\nowl,hawk,0.9\nhawk,wren,0.2\n", "owl;hawk;0,9\nhawk;wren;0,2\n"]
    {
        fs::write(folder.path().join("pairs.csv"), pairs).unwrap();
        let reply =
            run(folder.path(), "bundles items.csv --pairs pairs.csv --k 1 --budget 2 --json");
        assert!(reply.as_ref().unwrap().contains(r#""items":["owl","hawk"]"#), "{reply:?}");
    }
}
