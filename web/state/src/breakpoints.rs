//! Where a breakpoint stops. Many lines start no statement, so each is given the nearest thing that does run.

use hexloop_trace::{Event, Site, SiteId, SiteKind, Span, Step, StepId, Trace};

#[derive(Clone, Copy, PartialEq)]
enum Stop {
    /// A statement begins, or a function goes on after an `await` or `yield`.
    Reached(SiteId),
    Called(SiteId),
    Returned(SiteId),
}

/// The steps at which some breakpoints stop.
#[derive(Default)]
pub(crate) struct Stops(Vec<Stop>);

/// The sites of one file, and its text in the UTF-16 units that their spans count.
struct Source<'a> {
    sites: Vec<(SiteId, &'a Site)>,
    units: Vec<u16>,
}

impl Stops {
    pub fn add(&mut self, trace: &Trace, file_name: &str, text: &str, line: u32) {
        let in_file = |(_, site): &(SiteId, &Site)| trace.files[site.file as usize] == file_name;
        let sites = (0..).zip(&trace.sites).filter(in_file).collect();
        self.0.extend(Source { sites, units: text.encode_utf16().collect() }.stops(line));
    }

    pub fn next_after(&self, trace: &Trace, cursor: StepId) -> Option<StepId> {
        let mut later = trace.steps_with_ids().skip(cursor as usize + 1);
        let is_stop = |step: &Step| stop_at(trace, step).is_some_and(|stop| self.0.contains(&stop));
        later.find(|(_, step)| is_stop(step)).map(|(id, _)| id)
    }
}

fn stop_at(trace: &Trace, step: &Step) -> Option<Stop> {
    match step.event {
        Event::Statement | Event::Resumed => step.site.map(Stop::Reached),
        Event::Called => Some(Stop::Called(trace.frames[step.frame? as usize].function)),
        Event::Returned(function) => Some(Stop::Returned(function)),
        _ => None,
    }
}

fn contains(outer: Span, inner: Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

impl Source<'_> {
    fn stops(&self, line: u32) -> Vec<Stop> {
        let starting = |is_wanted: fn(SiteKind) -> bool| {
            self.sites.iter().filter(move |(_, site)| site.span.line == line && is_wanted(site.kind)).map(|(id, _)| *id)
        };
        let runs = |kind| matches!(kind, SiteKind::Statement | SiteKind::Await | SiteKind::Yield);
        let mut stops: Vec<_> = starting(runs).map(Stop::Reached).collect();
        if stops.is_empty() {
            stops.extend(starting(|kind| kind == SiteKind::Function).map(Stop::Called));
        }
        if stops.is_empty() {
            stops.extend(self.start_of_line(line).and_then(|offset| self.stop_near(offset)));
        }
        stops
    }

    fn start_of_line(&self, line: u32) -> Option<u32> {
        let breaks = (1..).zip(&self.units).filter(|(_, unit)| **unit == u16::from(b'\n'));
        std::iter::once(0).chain(breaks.map(|(after, _)| after)).nth(line.checked_sub(1)? as usize)
    }

    /// The statement that a line continues, or else the next that its function runs, or else that function's return.
    fn stop_near(&self, offset: u32) -> Option<Stop> {
        let function = self.innermost(SiteKind::Function, offset);
        let mut statements: Vec<_> = self.sites.iter().filter(|(_, site)| site.kind == SiteKind::Statement).collect();
        // The statements of a function that is written inside this one do not run in their place.
        let owner = |site: &Site| self.innermost(SiteKind::Function, site.span.start);
        statements.sort_unstable_by_key(|(_, site)| site.span.start);

        if let Some((id, span)) = self.innermost(SiteKind::Statement, offset)
            && function.is_none_or(|(_, function)| contains(function, span))
        {
            let mut inside = statements.iter().filter(|(other, site)| *other != id && contains(span, site.span));
            let has_body = inside.any(|(_, site)| owner(site) == function);
            let before = self.units.get(span.start as usize..offset as usize)?;
            if !has_body || !before.contains(&u16::from(b'{')) {
                return Some(Stop::Reached(id));
            }
        }
        match statements.iter().find(|(_, site)| site.span.start >= offset && owner(site) == function) {
            Some((id, _)) => Some(Stop::Reached(*id)),
            None => function.map(|(id, _)| Stop::Returned(id)),
        }
    }

    /// The smallest site of a kind that began before `offset` and has not ended there.
    fn innermost(&self, kind: SiteKind, offset: u32) -> Option<(SiteId, Span)> {
        let spans = self.sites.iter().filter(|(_, site)| site.kind == kind).map(|(id, site)| (*id, site.span));
        spans.filter(|(_, span)| span.start < offset && offset < span.end).min_by_key(|(_, span)| span.end - span.start)
    }
}
