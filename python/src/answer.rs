//! The answer to a question of any kind.

use gameproof_checkers::Accepted;
use gameproof_engine::{AnyOutput, Certificate};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::error::{OrRaise, bad_input};

#[pyclass(frozen, module = "gameproof._native")]
pub struct Answer {
    /// The object that `--json` prints.
    object: Value,
    certified: Option<(Accepted, Certificate)>,
    output: Option<AnyOutput>,
}

impl From<gameproof_engine::Answer> for Answer {
    fn from(answer: gameproof_engine::Answer) -> Answer {
        let object = answer.to_json();
        let certified = answer.certified.map(|certified| (certified.verdict, certified.certificate));
        Answer { object, certified, output: Some(answer.output) }
    }
}

impl Answer {
    /// A certificate that came from elsewhere.
    pub fn of_verdict(verdict: Accepted, certificate: Certificate) -> Answer {
        let Accepted { statement, theorems, claim_hash, result_hash, facts, checker, .. } = &verdict;
        let object = json!({
            "checked": true, "checker": checker, "statement": statement, "theorems": theorems, "claim_hash": claim_hash,
            "result_hash": result_hash, "facts": facts, "kind": verdict.claim.kind, "claim": verdict.claim.claim,
        });
        Answer { object, certified: Some((verdict, certificate)), output: None }
    }

    pub fn proof(&self) -> Result<&Certificate, gameproof_engine::Error> {
        let unchecked = || bad_input("this answer is unchecked, so it has no certificate");
        self.certified.as_ref().map(|(_, certificate)| certificate).ok_or_else(unchecked)
    }

    pub fn output<T: 'static>(&self) -> PyResult<&T> {
        self.output
            .as_ref()
            .ok_or_else(|| bad_input("this is a verdict, and no answer"))
            .and_then(AnyOutput::get)
            .or_raise()
    }
}

#[pymethods]
impl Answer {
    fn json(&self) -> String {
        self.object.to_string()
    }

    fn result(&self) -> String {
        json!(self.certified.as_ref().map(|(verdict, _)| &verdict.result)).to_string()
    }

    fn certificate(&self) -> PyResult<Option<Vec<u8>>> {
        Ok(self.certified.as_ref().map(|(_, certificate)| certificate.to_vec()).transpose()?)
    }
}
