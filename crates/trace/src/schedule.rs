//! A schedule, and the token that stands for it.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize};

const TOKEN_PREFIX: &str = "s1";

/// The answers of one run that differ from the defaults.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    /// In the order of their choice points.
    pub departures: Vec<Departure>,
    /// A digest of the code, and of the choice points up to the last departure. It tells a stale schedule.
    pub fingerprint: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Departure {
    /// How many choice points came before this one.
    pub point: u32,
    pub answer: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "camelCase")]
pub enum ScheduleError {
    #[error("the schedule token is damaged or cut off")]
    Damaged,
    #[error("the schedule token is from a newer release of Hexloop")]
    UnknownFormat,
    #[error("the schedule token is stale: it was made for other code, other settings or an older model")]
    Stale,
}

impl Schedule {
    /// The likely run's token is empty.
    pub fn to_token(&self) -> String {
        if self.departures.is_empty() {
            return String::new();
        }
        let mut bytes = postcard::to_allocvec(self).expect("a schedule is plain data");
        bytes.extend(checksum(&bytes));
        format!("{TOKEN_PREFIX}{}", URL_SAFE_NO_PAD.encode(bytes))
    }

    pub fn from_token(token: &str) -> Result<Self, ScheduleError> {
        let token = token.trim();
        if token.is_empty() {
            return Ok(Self::default());
        }
        match token.strip_prefix(TOKEN_PREFIX) {
            Some(payload) => Self::from_payload(payload).ok_or(ScheduleError::Damaged),
            None if matches!(token.as_bytes(), [b's', b'2'..=b'9', ..]) => Err(ScheduleError::UnknownFormat),
            None => Err(ScheduleError::Damaged),
        }
    }

    fn from_payload(payload: &str) -> Option<Self> {
        let bytes = URL_SAFE_NO_PAD.decode(payload).ok()?;
        let (body, sum) = bytes.split_last_chunk()?;
        let (schedule, rest) = postcard::take_from_bytes::<Self>(body).ok()?;
        let ordered = schedule.departures.is_sorted_by(|a, b| a.point < b.point);
        (*sum == checksum(body) && rest.is_empty() && ordered).then_some(schedule)
    }
}

fn checksum(bytes: &[u8]) -> [u8; 2] {
    (crc32fast::hash(bytes) as u16).to_le_bytes()
}
