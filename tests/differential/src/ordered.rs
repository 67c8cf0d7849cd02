//! Programs whose order does not depend on timing: Hexloop must print exactly what Node prints.

use std::fmt;

use anyhow::Result;
use hexloop_trace::NodeVersion;

use crate::{
    Printed, RealNode, Script,
    run::{lists_for_engine_tasks, predict},
};

/// How many more times Node runs a program before a disagreement is believed.
const CONFIRMATIONS: usize = 3;

pub enum Verdict {
    Agrees,
    /// Node printed something else at first, and Hexloop's output in a later run.
    NodeVaries(Disagreement),
    /// Node printed an order that the explorer lists, and puts down to V8's own tasks after a handled throw alone.
    EngineTasksDiffer,
    /// Node prints Hexloop's output once V8 posts no tasks to collect garbage.
    CollectorIntervenes,
    Disagrees(Disagreement),
}

pub struct Disagreement {
    pub script: Script,
    pub real: Printed,
    pub predicted: Printed,
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.script.file();
        write!(f, "// {}\n{}// Node:    {}\n// Hexloop: {}", file.name, file.text, self.real, self.predicted)
    }
}

/// Compares real Node with what Hexloop predicts under the rules of one version.
pub struct Judge<'a> {
    pub node: &'a RealNode,
    pub rules: NodeVersion,
}

impl Judge<'_> {
    pub fn check(&self, script: Script) -> Result<Verdict> {
        let predicted = predict(&script, self.rules);
        let real = self.node.sample(&script, 1)?.remove(0);
        if real == predicted {
            return Ok(Verdict::Agrees);
        }
        if lists_for_engine_tasks(&script, self.rules, &real) {
            return Ok(Verdict::EngineTasksDiffer);
        }
        let found = Disagreement { script, real, predicted };
        for _ in 0..CONFIRMATIONS {
            if self.node.run(&found.script)? == found.predicted {
                return Ok(Verdict::NodeVaries(found));
            }
        }
        if self.node.run_without_collector_tasks(&found.script)? == found.predicted {
            return Ok(Verdict::CollectorIntervenes);
        }
        Ok(Verdict::Disagrees(found))
    }

    /// Removes parts of the program for as long as the two still disagree.
    pub fn shrink(&self, mut smallest: Disagreement) -> Result<Disagreement> {
        // After a success the search goes on from the same place, since what came before has just failed.
        let mut place = 0;
        loop {
            let candidates = smallest.script.reductions();
            let mut smaller = None;
            for index in (0..candidates.len()).map(|offset| (place + offset) % candidates.len()) {
                let script = candidates[index].clone();
                let predicted = predict(&script, self.rules);
                let real = self.node.sample(&script, 1)?.remove(0);
                if real != predicted && !lists_for_engine_tasks(&script, self.rules, &real) {
                    smaller = Some(Disagreement { script, real, predicted });
                    place = index;
                    break;
                }
            }
            match smaller {
                Some(found) => smallest = found,
                None => return Ok(smallest),
            }
        }
    }
}
