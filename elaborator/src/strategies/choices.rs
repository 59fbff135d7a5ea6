//! The numbers that the proof of a goal reads.

use gameproof_certificates::records::Record;
use gameproof_certificates::records::strategy::{self, DIGITS};
use gameproof_certificates::{Fault, Reader};

const MAX_DIGITS: usize = 6;

#[derive(Default)]
pub(crate) struct Choices(std::vec::IntoIter<u8>);

impl Choices {
    /// Reads all `choices` records that stand next.
    pub fn read(reader: &mut Reader) -> Result<Choices, Fault> {
        let mut digits = Vec::new();
        loop {
            let line = reader.line()?;
            if line.tag() != strategy::Choices::TAG {
                reader.put_back();
                return Ok(Choices(digits.into_iter()));
            }
            digits.extend(line.parse::<strategy::Choices>()?.digits.bytes());
        }
    }

    pub fn number(&mut self) -> Result<usize, Fault> {
        let mut number = 0;
        for place in 0..MAX_DIGITS {
            let digit = self.0.next().ok_or_else(|| Fault::broken("choices", "the digits end before the proof"))?;
            let Some(value) = DIGITS.iter().position(|&known| known == digit) else { break };
            number |= (value % 32) << (5 * place);
            if value < 32 {
                return Ok(number);
            }
        }
        Err(Fault::broken("spelling", "a number has too many digits, or a character that is no digit"))
    }

    pub fn finish(self) -> Result<(), Fault> {
        if self.0.len() == 0 { Ok(()) } else { Err(Fault::broken("choices", "the proof ends before its digits")) }
    }
}
