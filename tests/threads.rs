//! The checker confirms bulk lines on several threads. That must change no verdict, and let no line lean on a later one.

mod harness;

use harness::{CHECKER, Folder};
use serde_json::Value;

const QUESTIONS: [(&str, &str); 4] = [
    ("domineering(4,4)", "position"),
    (r#"ski_jumps("L....|....R|L....|.....")"#, "position"),
    ("{1,{1|*},{1|0}|{*|-1},{0|-1}} + {{1|0}|-2} + {0,{1|-1}|-1}", "sum"),
    ("-({1,{1|*},{1|0}|{*|-1},{0|-1}} + {{1|0}|-2} + {0,{1|-1}|-1})", "negative"),
];
const FORGERIES: usize = 60;

/// Gives one step another value, drops it, or moves it behind all the others of its sort.
fn forged(lines: &[&str], tag: &str, way: usize, random: &mut fastrand::Rng) -> String {
    let steps: Vec<usize> = (0..lines.len()).filter(|&at| lines[at].starts_with(&format!("{{\"{tag}\""))).collect();
    assert!(steps.len() > 40, "{} lines are too few for the threads", steps.len());
    let (mut lines, at) = (Vec::from_iter(lines.iter().map(ToString::to_string)), steps[random.usize(..steps.len())]);
    let mut step: Value = serde_json::from_str(&lines.remove(at)).unwrap();
    match way {
        0 => {
            step[tag]["value"] = (step[tag]["value"].as_u64().unwrap() ^ 1).into();
            lines.insert(at, step.to_string());
        }
        1 => {}
        _ => lines.insert(steps[steps.len() - 1], step.to_string()),
    }
    lines.join("\n") + "\n"
}

#[test]
fn a_false_missing_or_late_step_gets_one_verdict_on_any_number_of_threads() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(10));
    for (question, tag) in QUESTIONS {
        folder.answer(&["eval", question, "--threads", "1", "--cert", "proof.jsonl"]);
        let proof = folder.read("proof.jsonl");
        let names: Vec<String> = (0..FORGERIES).map(|number| format!("{number}.jsonl")).collect();
        for (number, name) in names.iter().enumerate() {
            folder.write(name, forged(&Vec::from_iter(proof.lines()), tag, number % 3, &mut random));
        }
        let [one, four] = ["1", "4"].map(|threads| {
            let arguments = ["--json", "--threads", threads].into_iter().chain(names.iter().map(String::as_str));
            folder.feed(CHECKER, &Vec::from_iter(arguments), b"").objects()
        });
        assert_eq!(one, four, "{question}");
        let rejected = |way| one.iter().skip(way).step_by(3).filter(|one| one["verdict"] == "rejected").count();
        assert_eq!(rejected(0), FORGERIES / 3, "{question}");
        // The few steps that no other step of their sort needs may come last.
        assert!(rejected(1).min(rejected(2)) > FORGERIES / 4, "{question}: {} and {}", rejected(1), rejected(2));
    }
}
