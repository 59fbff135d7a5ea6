//! Winners through the real binaries: checkpoints, lemmas, and play against a proof.

mod harness;

use harness::{CHECKER, Folder, GAMEPROOF};

const BOARD: &str = "clobber(3,4)";

/// Proves each question that `BOARD` still falls into, in the folder `lemmas`. Gives their files.
fn prove_lemmas(folder: &Folder) -> Vec<String> {
    std::fs::create_dir_all(folder.path("lemmas")).unwrap();
    let listed = folder.answer(&["winner", "lemmas", BOARD, "--lemmas", "lemmas"]);
    let prove = |lemma: &serde_json::Value| {
        let [expression, first, name] = ["expression", "first", "name"].map(|key| lemma[key].as_str().unwrap());
        let file = format!("lemmas/{name}.jsonl");
        folder.answer(&["winner", expression, "--first", first, "--cert", &file]);
        file
    };
    listed["lemmas"].as_array().unwrap().iter().map(prove).collect()
}

#[test]
fn a_merged_proof_has_the_hash_of_the_whole_and_stands_alone() {
    let folder = Folder::new();
    assert!(!prove_lemmas(&folder).is_empty());
    prove_lemmas(&folder);
    assert_eq!(folder.run(&["winner", "lemmas", BOARD, "--lemmas", "lemmas"]).out, "No further lemma is needed.\n");
    let merged = folder.answer(&["winner", BOARD, "--lemmas", "lemmas", "--cert", "whole.jsonl"]);
    let whole = folder.answer(&["winner", BOARD]);
    assert_eq!(merged["result_hash"], whole["result_hash"]);
    assert!(folder.read("whole.jsonl").contains(r#"{"premises":"#));
    std::fs::remove_dir_all(folder.path("lemmas")).unwrap();
    let hash = whole["result_hash"].as_str().unwrap();
    assert_eq!(folder.feed(CHECKER, &["--expect", hash, "whole.jsonl"], b"").status, 0);
    assert!(folder.run(&["explain", "whole.jsonl"]).out.contains("A premise says who wins"));
    assert_eq!(folder.run(&["report", "whole.jsonl", "--output", "whole.html"]).status, 0);
}

#[test]
fn a_bad_lemma_is_named() {
    let folder = Folder::new();
    let files = prove_lemmas(&folder);
    folder.answer(&["winner", "cram(3,4)", "--cert", "cram.jsonl"]);
    folder.answer(&["eval", BOARD, "--cert", "value.jsonl"]);
    let sound = folder.read(&files[0]);
    folder.write("short.jsonl", &sound[..sound.len() / 2]);
    folder.write("cells.jsonl", sound.replacen(r#""cells":""#, r#""cells":"?"#, 1));
    for (file, status, cause) in [
        ("cram.jsonl", 2, "another game"),
        ("value.jsonl", 2, "not a certificate of winner"),
        ("short.jsonl", 1, "ends before"),
        ("cells.jsonl", 2, "line 2"),
        ("absent.jsonl", 2, "cannot read"),
    ] {
        let message = folder.refusal(&["winner", BOARD, "--lemmas", file], status)["message"].to_string();
        assert!(message.contains(file) && message.contains(cause), "{message}");
    }
    for file in &files {
        let lines = folder.read(file);
        let without_steps = lines.lines().filter(|line| !line.starts_with(r#"{"staged":"#));
        folder.write(file, String::from_iter(without_steps.map(|line| format!("{line}\n"))));
    }
    let message = folder.refusal(&["winner", BOARD, "--lemmas", "lemmas"], 1)["message"].to_string();
    assert!(message.contains("lemmas/"), "{message}");
}

#[test]
fn a_search_that_is_stopped_again_and_again_ends_with_a_checkpoint() {
    let folder = Folder::new();
    let question = ["winner", "clobber(4,5)", "--no-check", "--threads", "1", "--limit", "steps=2000000", "--json"];
    assert_eq!(folder.run(&question).status, 3);
    let resumed = [&question[..], &["--checkpoint", "kept"]].concat();
    let stops = (0..50).take_while(|_| {
        let status = folder.run(&resumed).status;
        // As a kill in the middle of a write would leave it.
        folder.write("kept", [&std::fs::read(folder.path("kept")).unwrap()[..], b"half an entry"].concat());
        status == 3
    });
    assert!((1..50).contains(&stops.count()));
    let alone = folder.answer(&["winner", "clobber(4,5)"]);
    assert_eq!(folder.answer(&["winner", "clobber(4,5)", "--checkpoint", "kept"])["result_hash"], alone["result_hash"]);
}

#[test]
fn a_checkpoint_misleads_no_other_search_and_replaces_no_file() {
    let folder = Folder::new();
    // The two games have the same name, letters and board, and differ in who wins.
    let outcomes = ["'..' -> '##'", "'...' -> '###'"].map(|rewrite| {
        folder.write("own.rules", format!("game own on grid\nmove {rewrite} in 4 directions\n"));
        let question = ["eval", "own(5,6)", "--rules", "own.rules", "--no-check"];
        let value = folder.answer(&[&question[..], &["--checkpoint", "kept"]].concat())["value"].clone();
        assert_eq!(value, folder.answer(&question)["value"]);
        value
    });
    assert_ne!(outcomes[0], outcomes[1]);
    let rules = folder.read("own.rules");
    let message = folder.refusal(&["winner", BOARD, "--checkpoint", "own.rules"], 2)["message"].to_string();
    assert!(message.contains("is not a checkpoint") && folder.read("own.rules") == rules, "{message}");
    let message = folder.refusal(&["winner", BOARD, "--checkpoint", "x", "--cert", "x"], 2)["message"].to_string();
    assert!(message.contains("a file of its own"), "{message}");
}

#[test]
fn a_sceptic_loses() {
    let folder = Folder::new();
    folder.answer(&["winner", "domineering(5,5)", "--first", "right", "--cert", "proof.jsonl.zst"]);
    let typed = format!("nonsense\n0\n?\n B1, a1 \r\n{}", "1\n".repeat(10));
    let ran = folder.feed(GAMEPROOF, &["play", "proof.jsonl.zst"], typed.as_bytes());
    assert_eq!((ran.status, ran.out.matches("That is not one of your moves").count()), (0, 2), "{ran:?}");
    assert!(
        ran.out.contains("You are Right, and Right moves first.") && ran.out.contains("You play a1 b1."),
        "{ran:?}"
    );
    assert!(ran.out.ends_with("You have no move, so Left wins.\n"), "{ran:?}");
    assert!(folder.run(&["play", "proof.jsonl.zst"]).out.ends_with("You have left the game.\n"));
}

#[test]
fn only_a_true_certificate_of_winner_is_played() {
    let folder = Folder::new();
    folder.answer(&["winner", BOARD, "--first", "left", "--cert", "proof.jsonl"]);
    folder.answer(&["eval", BOARD, "--cert", "value.jsonl"]);
    folder.write("forged.jsonl", folder.read("proof.jsonl").replace("[false]", "[true]"));
    for (arguments, status, cause) in [
        (&["play", "forged.jsonl"][..], 1, "result"),
        (&["play", "value.jsonl"], 2, "not a certificate of winner"),
        (&["play", "proof.jsonl", "--first", "right"], 2, "only what happens if Left moves first"),
        (&["play", "-"], 2, "for your moves"),
    ] {
        let ran = folder.run(arguments);
        assert!(ran.status == status && ran.err.contains(cause) && ran.out.is_empty(), "{ran:?}");
    }
}
