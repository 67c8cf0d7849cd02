//! A schedule, and the token that stands for it.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize};

use crate::checksum::CRC32;

/// The bits of a point that count within its series. The rest are the series.
const INDEX_BITS: u32 = 28;

/// The answers of one run that differ from the defaults.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    /// In the order in which the run meets their choice points.
    pub departures: Vec<Departure>,
    /// A digest of the code, and of the choice points up to the last departure. It tells a stale schedule.
    pub fingerprint: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Departure {
    /// How many choice points of its series came before this one, with the series in the highest bits.
    pub point: u32,
    pub answer: u32,
}

impl Departure {
    /// How many series of choice points there are. Tokens `s1` use only the first, `s2` the second too, and so on.
    pub const SERIES: u32 = 3;

    pub fn point_in(series: u32, index: u32) -> u32 {
        (series << INDEX_BITS) | index
    }

    fn series(self) -> u32 {
        self.point >> INDEX_BITS
    }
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
        format!("s{}{}", self.token_version(), URL_SAFE_NO_PAD.encode(bytes))
    }

    pub fn from_token(token: &str) -> Result<Self, ScheduleError> {
        let token = token.trim();
        if token.is_empty() {
            return Ok(Self::default());
        }
        let [b's', digit @ b'1'..=b'9', payload @ ..] = token.as_bytes() else { return Err(ScheduleError::Damaged) };
        let version = u32::from(digit - b'0');
        if version > Departure::SERIES {
            return Err(ScheduleError::UnknownFormat);
        }
        Self::from_payload(payload).filter(|it| it.token_version() == version).ok_or(ScheduleError::Damaged)
    }

    /// The oldest version that can hold it, so that an older release still reads what it can replay.
    fn token_version(&self) -> u32 {
        1 + self.departures.iter().map(|departure| departure.series()).max().unwrap_or(0)
    }

    fn from_payload(payload: &[u8]) -> Option<Self> {
        let bytes = URL_SAFE_NO_PAD.decode(payload).ok()?;
        let (body, sum) = bytes.split_last_chunk()?;
        let (schedule, rest) = postcard::take_from_bytes::<Self>(body).ok()?;
        (*sum == checksum(body) && rest.is_empty() && schedule.is_ordered()).then_some(schedule)
    }

    fn is_ordered(&self) -> bool {
        (0..Departure::SERIES).all(|series| {
            let of_series = self.departures.iter().filter(|departure| departure.series() == series);
            of_series.is_sorted_by(|a, b| a.point < b.point)
        })
    }
}

fn checksum(bytes: &[u8]) -> [u8; 2] {
    (CRC32.checksum(bytes) as u16).to_le_bytes()
}
