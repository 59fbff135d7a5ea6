//! Winners by strategies, beside the outcomes of canonical forms.

use gameproof_engine::notation::Context;
use gameproof_engine::short::{Compare, Eval, Lemma, Match, Outcome, Side, Store, Winner, WinnerOutput};
use gameproof_engine::{Certificate, Settings, answer};

use super::{boards, certified, context, read};

fn winner(context: &Context, text: &str) -> WinnerOutput {
    let answered = answer(&Winner::new(read(context, text)), &Settings::default());
    answered.unwrap_or_else(|error| panic!("{text}: {error}")).output
}

/// Also that a move is named just where one wins, if `is_one_board`.
fn agree(context: &Context, text: &str, is_one_board: bool) {
    let outcome = Store::new().evaluate(&read(context, text)).unwrap().outcome().unwrap();
    let found = winner(context, text);
    assert_eq!(found.outcome, Some(outcome), "{text}");
    let players = Vec::from_iter(found.winning_moves.iter().map(|it| it.player));
    let expected = match outcome {
        Outcome::N => &["left", "right"][..],
        Outcome::L => &["left"],
        Outcome::R => &["right"],
        Outcome::P => &[],
    };
    assert!(!is_one_board || players == expected, "{text}: {players:?}");
}

#[test]
fn every_winner_agrees_with_the_value_on_small_boards() {
    let tinted = boards(".LR", 1, 4).into_iter().map(|tints| format!("{tints};0-1,0-2,1-2,2-3")).collect::<Vec<_>>();
    for (name, positions) in [
        ("amazons", boards(".xo", 2, 2)),
        ("clobber", boards("xo", 2, 3)),
        ("col", tinted.clone()),
        ("cram", boards(".#", 2, 3)),
        ("domineering", boards(".#", 2, 3)),
        ("fission", boards(".x", 2, 3)),
        ("konane", boards(".xo", 1, 4)),
        ("ski_jumps", boards(".Lr", 2, 2)),
        ("snort", tinted),
        ("toads_and_frogs", boards(".TF", 1, 4)),
        ("toppling_dominoes", boards("lre", 1, 4)),
    ] {
        positions.iter().for_each(|cells| agree(&Context::new(), &format!("{name}('{cells}')"), false));
    }
}

#[test]
fn boards_too_large_for_their_values_to_be_used_are_played_out() {
    for text in [
        "domineering(4,5)",
        "domineering(5,4)",
        "domineering(3,7)",
        "domineering(2,13)",
        "cram(4,5)",
        "clobber(3,3)",
        "clobber(2,5)",
        "nogo(3,3)",
        "nogo(1,11)",
        "triomineering(4,5)",
        "chomp(4,5)",
        "impartial_clobber(3,5)",
        "amazons('x....|....o')",
        "fission('.....|.x.x.|.....')",
        "konane('xoxox|ox..o|xoxox')",
        "ski_jumps('L....|....R|L....')",
        "toads_and_frogs('TTT....FFF')",
        "toppling_dominoes('lrrelrllerl')",
        "snort('cycle',11)",
        "col('path',12)",
        "node_kayles('grid',3,6)",
        "arc_kayles('path',18)",
    ] {
        agree(&Context::new(), text, true);
    }
}

#[test]
fn sums_with_values_and_negatives_agree_with_their_values() {
    for board in ["domineering(4,4)", "clobber(2,5)", "cram(3,5)", "nogo(1,10)", "snort('path',9)"] {
        for rest in ["+ *", "- ^", "+ {1|-1} - 1/2", "+ *3 + {2|0} - 1", "- domineering(3,5)", "+ clobber(1,9)"] {
            agree(&Context::new(), &format!("{board} {rest}"), false);
        }
        assert_eq!(winner(&Context::new(), &format!("{board} - {board}")).outcome, Some(Outcome::P));
    }
}

#[test]
fn the_published_winners_of_domineering_are_found() {
    // Breuker, Uiterwijk and van den Herik, "Solving 8x8 Domineering" (2000).
    for (text, outcome) in [("domineering(5,5)", Outcome::P), ("domineering(7,7)", Outcome::N)] {
        assert_eq!(winner(&Context::new(), text).outcome, Some(outcome), "{text}");
    }
    let question = Winner::new("domineering(5,5)".parse().unwrap()).with_first(Side::Right);
    assert_eq!(answer(&question, &Settings::default()).unwrap().output.wins, Some(false));
}

#[test]
fn a_game_with_a_cycle_has_no_winner_by_cancelling() {
    let shuttle = context("game shuttle on grid\nmove 'x.' -> '.x' in 4 directions");
    let question = Winner::new(read(&shuttle, "shuttle('x...|....|....') - shuttle('x...|....|....')"));
    let error = answer(&question, &Settings::default()).err().unwrap().to_string();
    assert!(error.contains("cycle"), "{error}");
}

#[test]
fn compare_and_eval_reach_large_boards_by_strategies() {
    let context = Context::new();
    assert_eq!(certified(&context, "cram(5,6)").unwrap(), "*2");
    for (other, relation) in [("0", "fuzzy"), ("3", "less"), ("-3", "greater"), ("domineering(6,6)", "equal")] {
        let question = Compare::new(read(&context, "domineering(6,6)"), read(&context, other));
        assert_eq!(answer(&question, &Settings::default()).unwrap().output.relation.to_string(), relation);
    }
}

/// Boards of one size, each cell of which is a random one of `letters`.
fn random_boards(letters: &str, rows: usize, columns: usize, count: u64) -> impl Iterator<Item = String> {
    (0..count).map(move |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut row =
            |_| String::from_iter((0..columns).map(|_| random.choice(letters.chars().collect::<Vec<_>>()).unwrap()));
        Vec::from_iter((0..rows).map(&mut row)).join("|")
    })
}

#[test]
fn ragged_boards_are_cut_and_played_rightly() {
    for (name, letters, rows, columns) in [
        ("domineering", "...#", 5, 6),
        ("domineering", "..#.#", 9, 8),
        ("triomineering", ".....#", 5, 6),
        ("cram", "...#", 4, 6),
        ("clobber", "xoxo.", 3, 4),
    ] {
        for cells in random_boards(letters, rows, columns, 8) {
            agree(&Context::new(), &format!("{name}('{cells}')"), true);
        }
    }
}

#[test]
fn a_value_that_is_found_by_bounds_is_that_of_all_followers() {
    let mut by_bounds = std::collections::BTreeSet::new();
    for (name, letters, rows, columns) in
        [("konane", "xo.", 4, 4), ("fission", "....x", 4, 4), ("toads_and_frogs", "TF.", 1, 14), ("nogo", "..xo", 3, 5)]
    {
        for cells in random_boards(letters, rows, columns, 25) {
            let game = read(&Context::new(), &format!("{name}('{cells}')"));
            let found = answer(&Eval::new(game.clone()), &Settings::default()).unwrap();
            assert_eq!(found.output.value, Store::new().evaluate(&game).unwrap().to_string(), "{name} {cells}");
            let proof = String::from_utf8(found.certified.unwrap().certificate.to_vec().unwrap()).unwrap();
            by_bounds.extend(proof.contains(r#"{"goal":"#).then_some(found.output.value));
        }
    }
    assert!(by_bounds.len() >= 4, "{by_bounds:?}");
}

fn certificate(question: &Winner) -> Certificate {
    answer(question, &Settings::default()).unwrap().certified.unwrap().certificate
}

/// The question with all its lemmas, each of which is split `depth` times more; and the rounds that this took.
fn with_lemmas(question: Winner, depth: u32) -> (Winner, u32) {
    let (settings, mut lemmas, mut rounds) = (Settings::default(), Vec::new(), 0);
    loop {
        let whole = question.clone().with_lemmas(lemmas.clone());
        let parts = whole.subquestions(&settings).unwrap();
        if parts.is_empty() {
            return (whole, rounds);
        }
        rounds += 1;
        assert!(rounds <= 2, "{parts:?}");
        for part in parts {
            let first = if part.first == "left" { Side::Left } else { Side::Right };
            let question = Winner::new(part.expression.parse().unwrap()).with_first(first);
            let proof = certificate(&if depth > 0 { with_lemmas(question, depth - 1).0 } else { question });
            lemmas.push(Lemma::new(&part.expression, move || Ok(Box::new(proof.reader())), &settings.limits).unwrap());
        }
    }
}

#[test]
fn lemmas_merge_to_the_same_result() {
    let mut all_rounds = Vec::new();
    for (text, depth) in [
        ("clobber(3,4)", 1),
        ("clobber(2,6)", 0),
        ("domineering(5,5)", 0),
        ("cram(4,5) + *2", 0),
        ("nogo(3,4) - {1|-1} + 1/2", 0),
        ("clobber(3,4) - clobber(2,5) + ^", 0),
    ] {
        let question = Winner::new(text.parse().unwrap());
        let (merged, rounds) = with_lemmas(question.clone(), depth);
        let [alone, merged] =
            [question, merged].map(|it| answer(&it, &Settings::default()).unwrap().certified.unwrap());
        assert_eq!(merged.verdict.result_hash, alone.verdict.result_hash, "{text}");
        let proof = String::from_utf8(merged.certificate.to_vec().unwrap()).unwrap();
        assert_eq!(proof.contains(r#"{"lemma":"#), rounds > 0, "{text}");
        all_rounds.push(rounds);
    }
    assert!(all_rounds.contains(&1) && all_rounds.contains(&2), "{all_rounds:?}");
}

#[test]
fn a_proof_beats_every_sceptic() {
    let mut random = fastrand::Rng::with_seed(1);
    for text in [
        "domineering(5,5)",
        "clobber(3,4) - clobber(1,5) + *",
        "cram(4,5) + *2",
        "nogo(3,3) + {2|-1} - 1/2",
        "wythoff(3,4) + snort('cycle',9)",
        "{3|{1|-4}} + ^*",
    ] {
        let proof = certificate(&with_lemmas(Winner::new(text.parse().unwrap()), 0).0);
        for first in Side::BOTH.repeat(2) {
            let mut game = Match::new(proof.reader(), Some(first), &Settings::default()).unwrap();
            while let Some(ply) = match game.mover() == game.winner() {
                true => Some(game.reply().unwrap_or_else(|error| panic!("{text}: {error}"))),
                false => random.choice(game.plies().unwrap()),
            } {
                game.play(&ply).unwrap();
            }
            assert_ne!(game.mover(), game.winner());
        }
    }
}

#[test]
fn a_reply_comes_from_the_proof_and_needs_no_search() {
    let question = Winner::new("clobber(4,5)".parse().unwrap()).with_first(Side::Left);
    let settings = Settings::default();
    let steps = |work: &dyn Fn()| {
        work();
        settings.progress.snapshot().1
    };
    let mut unchecked = settings.clone();
    unchecked.check = false;
    let searched = steps(&|| drop(answer(&question, &unchecked).unwrap()));
    let game = Match::new(certificate(&question).reader(), None, &settings).unwrap();
    let replied = steps(&|| drop(game.reply().unwrap()));
    assert!(100 * replied < searched, "{replied} steps beside {searched}");
}

#[test]
fn a_sum_of_very_many_parts_is_decided_by_its_value() {
    let sum = vec![format!("domineering('{0}|{0}')", "..#".repeat(20)); 30].join(" + ");
    let found = winner(&Context::new(), &sum);
    assert_eq!((found.outcome, found.winning_moves.len()), (Some(Outcome::P), 0));
}
