//! Whether a run that a limit ended would have gone on for ever, or was only long.
//!
//! A condition can come out differently only if code that is still running changes something that it reads. Names are
//! compared as text, so two variables of one name count as one. That errs towards "it may change".

use std::collections::{BTreeMap, BTreeSet};

use hexloop_trace::{Clue, Ending, Event, SiteId, Trace};
use oxc_ast::AstKind;
use oxc_span::{GetSpan, Span};

use crate::source::{Node, Sources};

/// Code counts as still running if it ran this often in the second half of the steps.
const FEWEST_RUNS: u32 = 3;
/// What can end a timer, a server or the process.
const STOPPERS: [&str; 10] =
    ["clearInterval", "clearTimeout", "clearImmediate", "unref", "close", "abort", "exit", "kill", "reject", "timeout"];

pub fn find(sources: &Sources<'_>) -> Vec<Clue> {
    if !matches!(sources.trace.ending, Ending::LimitReached { .. }) {
        return Vec::new();
    }
    let (statements, functions) = running_sites(sources.trace);
    let running = Running::new(
        statements.iter().filter_map(|&site| sources.node(site)).collect(),
        functions
            .iter()
            .filter_map(|&site| Some((sources.function(site)?, sources.trace.site(site).label.as_str())))
            .collect(),
    );
    let recursive = running.recursive_names();
    let undecided = running.undecided_code();
    let has_finite_loop = running.loops.iter().any(|&repeating| !running.is_steady_loop(repeating));

    let can_leave = undecided.iter().any(|node| {
        matches!(node.kind(), AstKind::ReturnStatement(_) | AstKind::BreakStatement(_))
            || node.name().is_some_and(|name| recursive.contains(name))
    });
    let can_throw = undecided.iter().any(|node| matches!(node.kind(), AstKind::ThrowStatement(_)));
    let can_reach_other_code = has_finite_loop
        || can_leave
        || undecided.iter().any(|node| node.callee().is_some() && !node.is_call_on("console"));
    let has_stopper = sources.roots().flat_map(Node::subtree).any(|node| {
        matches!(node.kind(), AstKind::ThrowStatement(_)) || node.name().is_some_and(|name| STOPPERS.contains(&name))
    });
    let can_stop_itself = can_throw || (has_stopper && can_reach_other_code);

    let mut clues = Vec::new();
    let has_own_loop =
        running.loops.iter().any(|it| !it.subtree().any(|node| node.kind().as_yield_expression().is_some()));
    if (has_own_loop || !recursive.is_empty()) && !(has_finite_loop || can_leave || can_stop_itself) {
        clues.push(Clue::RepeatsForEver);
    }
    if !(can_stop_itself || (has_stopper && has_other_work(sources.trace, &statements))) {
        clues.push(Clue::CannotBeStopped);
    }
    clues
}

/// The statements and the functions that are still running.
fn running_sites(trace: &Trace) -> (BTreeSet<SiteId>, BTreeSet<SiteId>) {
    let mut statements = BTreeMap::<SiteId, u32>::new();
    let mut functions = BTreeMap::<SiteId, u32>::new();
    for step in &trace.steps[trace.steps.len() / 2..] {
        match (&step.event, step.site, step.frame) {
            (Event::Statement, Some(site), _) => *statements.entry(site).or_default() += 1,
            (Event::Called, _, Some(frame)) => {
                *functions.entry(trace.frames[frame as usize].function).or_default() += 1
            }
            _ => {}
        }
    }
    let frequent =
        |runs: BTreeMap<SiteId, u32>| runs.into_iter().filter(|it| it.1 >= FEWEST_RUNS).map(|it| it.0).collect();
    (frequent(statements), frequent(functions))
}

/// Whether one of the program's timers has yet to fire, apart from those of the code that is running.
fn has_other_work(trace: &Trace, running: &BTreeSet<SiteId>) -> bool {
    let middle = trace.last_step() / 2;
    let mut firings = BTreeMap::<Option<SiteId>, u32>::new();
    for task in trace.tasks.iter().filter(|task| task.started.is_some_and(|step| step >= middle)) {
        *firings.entry(task.origin).or_default() += 1;
    }
    trace.tasks.iter().filter(|task| task.due().is_some() && task.waits_at(trace.last_step())).any(|timer| {
        let is_from_running_code = timer.queued >= middle && timer.origin.is_some_and(|site| running.contains(&site));
        !is_from_running_code && firings.get(&timer.origin).is_none_or(|&count| count < FEWEST_RUNS)
    })
}

struct Running<'s, 'a> {
    statements: Vec<Node<'s, 'a>>,
    /// Each with its name.
    functions: Vec<(Node<'s, 'a>, &'s str)>,
    /// The loops that those statements are in, and that were begun long ago.
    loops: Vec<Node<'s, 'a>>,
    /// The variables and properties that the running code sets.
    written: BTreeSet<&'a str>,
    /// Those whose contents it may change: it calls their methods, or passes them to a function.
    touched: BTreeSet<&'a str>,
}

impl<'s, 'a> Running<'s, 'a> {
    fn new(statements: Vec<Node<'s, 'a>>, functions: Vec<(Node<'s, 'a>, &'s str)>) -> Self {
        let mut loops = Vec::new();
        for statement in &statements {
            let around =
                statement.local_ancestors().find(|it| it.kind().is_iteration_statement() && !statements.contains(it));
            loops.extend(around.filter(|found| !loops.contains(found)));
        }
        let mut written = BTreeSet::new();
        let mut touched = BTreeSet::new();
        let names_in = |node: Node<'s, 'a>, span: Span| node.part(span).filter_map(Node::name);
        for node in statements.iter().chain(&loops).flat_map(|code| code.subtree()) {
            match node.kind() {
                AstKind::AssignmentExpression(it) => written.extend(names_in(node, it.left.span())),
                AstKind::UpdateExpression(it) => written.extend(names_in(node, it.argument.span())),
                AstKind::UnaryExpression(it) if it.operator.is_delete() => written.extend(names_in(node, it.span)),
                AstKind::VariableDeclarator(it) if !is_loop_counter(node) => {
                    written.extend(names_in(node, it.id.span()))
                }
                AstKind::CallExpression(it) if !node.is_call_on("console") => touched.extend(names_in(node, it.span)),
                _ => {}
            }
        }
        for &(function, _) in &functions {
            let parameters = function.subtree().find(|node| matches!(node.kind(), AstKind::FormalParameters(_)));
            written.extend(parameters.into_iter().flat_map(Node::subtree).filter_map(Node::name));
        }
        Self { statements, functions, loops, written, touched }
    }

    fn is_steady(&self, node: Node<'s, 'a>, condition: Span) -> bool {
        let reads_property = node.part(condition).any(|part| part.kind().is_member_expression_kind());
        node.part(condition).all(|part| match part.name() {
            Some(name) => !(self.written.contains(name) || (reads_property && self.touched.contains(name))),
            None => part.callee().is_none() && !matches!(part.kind(), AstKind::AwaitExpression(_)),
        })
    }

    fn is_steady_loop(&self, repeating: Node<'s, 'a>) -> bool {
        match repeating.kind() {
            AstKind::WhileStatement(it) => self.is_steady(repeating, it.test.span()),
            AstKind::DoWhileStatement(it) => self.is_steady(repeating, it.test.span()),
            AstKind::ForStatement(it) => it.test.as_ref().is_none_or(|test| self.is_steady(repeating, test.span())),
            _ => false,
        }
    }

    /// The code that runs or not by a condition that may still change.
    fn undecided_code(&self) -> Vec<Node<'s, 'a>> {
        let mut code = Vec::new();
        for node in self.statements.iter().flat_map(|statement| statement.subtree()) {
            let condition = match node.kind() {
                AstKind::IfStatement(it) => it.test.span(),
                AstKind::ConditionalExpression(it) => it.test.span(),
                AstKind::LogicalExpression(it) => it.left.span(),
                AstKind::SwitchStatement(it) => it.discriminant.span(),
                // Whether the `catch` runs may change too.
                AstKind::CatchClause(it) => {
                    code.extend(node.part(it.body.span));
                    continue;
                }
                _ => continue,
            };
            if !self.is_steady(node, condition) {
                code.extend(node.part(Span::new(condition.end, node.span().end)));
            }
        }
        code
    }

    /// The running functions that call or queue themselves, directly or through each other.
    fn recursive_names(&self) -> BTreeSet<&'s str> {
        let mentions = |function: Node<'s, 'a>, name: &str| {
            let inside = self.statements.iter().filter(|&&it| function.contains(it) && it.span() != function.span());
            inside.flat_map(|statement| statement.subtree()).any(|node| node.name() == Some(name))
        };
        // Those that lead to none of the others are dropped, until each one left is on a cycle or leads to one.
        let mut left = self.functions.clone();
        loop {
            let before = left.clone();
            left.retain(|&(function, _)| before.iter().any(|&(_, name)| mentions(function, name)));
            if left.len() == before.len() {
                return left.into_iter().map(|(_, name)| name).collect();
            }
        }
    }
}

/// A variable that a `for` loop declares is set once, before the loop.
fn is_loop_counter(declarator: Node<'_, '_>) -> bool {
    matches!(declarator.parent().parent().kind(), AstKind::ForStatement(_))
}
