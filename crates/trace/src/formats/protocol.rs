//! The messages between the page and its worker. Each travels as one `Uint8Array`.
//!
//! Both ends come from one build, so the format has no version. The worker sends [`Reply::Ready`] once, and drops
//! what is posted before that. It then answers each request once, in order. Its loader also posts the strings
//! `downloading` and `downloaded` around a download that holds up an answer.

use serde::{Deserialize, Serialize};

use crate::{AccessLog, Check, Exploration, Inspection, Program, StepId, Trace, VersionRule, Watch};

/// Chosen by the page, and repeated in the reply.
pub type RequestId = u32;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// Without `record`, the trace has the output and the ending but no steps.
    Run {
        id: RequestId,
        program: Program,
        record: bool,
    },
    Explore {
        id: RequestId,
        program: Program,
    },
    /// Why the likely runs of one program differ under two settings.
    Explain {
        id: RequestId,
        programs: Box<[Program; 2]>,
    },
    /// The variables just after a step of the program's recorded run.
    Inspect {
        id: RequestId,
        program: Program,
        step: StepId,
    },
    /// Each read and write of one variable or property. Without `watch`, of all that several calls can reach.
    History {
        id: RequestId,
        program: Program,
        watch: Option<Watch>,
    },
    /// A short search for a run that fails.
    Check {
        id: RequestId,
        program: Program,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    Ready,
    Ran {
        id: RequestId,
        trace: Box<Trace>,
    },
    Explored {
        id: RequestId,
        exploration: Exploration,
    },
    /// The worker's last message: it must be replaced. `id` is the request that it was serving.
    Panicked {
        id: Option<RequestId>,
        message: String,
    },
    Explained {
        id: RequestId,
        cause: Option<VersionRule>,
    },
    Inspected {
        id: RequestId,
        inspection: Inspection,
    },
    History {
        id: RequestId,
        log: AccessLog,
    },
    Checked {
        id: RequestId,
        check: Box<Check>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the page and its worker are from different releases ({0})")]
pub struct UnreadableMessage(postcard::Error);

impl Request {
    pub fn id(&self) -> RequestId {
        let (Self::Run { id, .. }
        | Self::Explore { id, .. }
        | Self::Check { id, .. }
        | Self::Explain { id, .. }
        | Self::Inspect { id, .. }
        | Self::History { id, .. }) = self;
        *id
    }

    pub fn encode(&self) -> Vec<u8> {
        encode(self)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, UnreadableMessage> {
        postcard::from_bytes(bytes).map_err(UnreadableMessage)
    }
}

impl Reply {
    pub fn encode(&self) -> Vec<u8> {
        encode(self)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, UnreadableMessage> {
        postcard::from_bytes(bytes).map_err(UnreadableMessage)
    }
}

fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("a message is plain data")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_survives_the_trip_and_a_cut_one_is_an_error() {
        let request = Request::Run { id: 7, program: Program::from_source("console.log('🙂')"), record: true };
        let bytes = request.encode();
        assert_eq!(Request::decode(&bytes), Ok(request));
        assert!(Request::decode(&bytes[..bytes.len() - 1]).is_err());
    }
}
