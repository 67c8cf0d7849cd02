//! Where the track, the phases and the hub go, in pixels from the top left of the ring.

/// The track has this many places for a phase, clockwise from the top left. Fewer phases are spread over them.
pub const CORNERS: usize = 6;
/// How far the upper and lower corners are set in, as a share of the track's width.
const INSET: f64 = 0.23;
/// The share of the track's height that the hub inside it may take.
const HUB_HEIGHT: f64 = 0.8;
/// Between a corner and its name.
const GAP: f64 = 17.0;
/// Half the height of a phase's name, and the height of one that wraps.
const HALF_NAME: f64 = 10.0;
const WRAPPED_NAME: f64 = 50.0;
/// The width beside the track for names alone.
const NAMES_WIDTH: f64 = 64.0;
/// A smaller track has no room for the hub inside it.
const LEAST_AROUND: (f64, f64) = (236.0, 190.0);

pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug, Default)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrangement {
    /// A large track with the hub inside it, and each phase's queue at its corner.
    Around,
    /// A track with its phases named in full, beside a hub that gets most of the room. No phase has a queue.
    Beside,
    /// A small track, beside one row for each queue in use.
    Rows,
}

pub struct Geometry {
    pub arrangement: Arrangement,
    pub track: Rect,
    pub hub: Rect,
    width: f64,
    /// How many items the queue at each corner holds at most.
    rows: [usize; CORNERS],
}

impl Rect {
    pub fn style(self) -> String {
        let [x, y, width, height] = [self.x, self.y, self.width, self.height].map(|pixels| pixels.round() as i32);
        format!("left:{x}px;top:{y}px;width:{width}px;height:{height}px;")
    }

    fn right(self) -> f64 {
        self.x + self.width
    }

    fn bottom(self) -> f64 {
        self.y + self.height
    }
}

pub fn is_on_left(corner: usize) -> bool {
    matches!(corner, 0 | 4 | 5)
}

impl Geometry {
    pub fn new((width, height): Point, rows: [usize; CORNERS]) -> Self {
        let uses_phases = rows.iter().any(|&rows| rows > 0);
        if let Some(track) = large_track((width, height), rows).filter(|_| uses_phases) {
            let (hub_width, hub_height) =
                (track.width * (1.0 - 2.0 * INSET * HUB_HEIGHT) - 18.0, track.height * HUB_HEIGHT);
            let (x, y) = (track.x + (track.width - hub_width) / 2.0, track.y + (track.height - hub_height) / 2.0);
            let hub = Rect { x, y, width: hub_width, height: hub_height };
            return Self { arrangement: Arrangement::Around, track, hub, width, rows };
        }
        let is_roomy = !uses_phases && width >= 480.0 && height >= 190.0;
        let (arrangement, least) = if is_roomy { (Arrangement::Beside, 216.0) } else { (Arrangement::Rows, 84.0) };
        let share = if is_roomy { 0.4 } else { 0.26 };
        let track_width = (width * share).min((height - 44.0) / 0.87).min(300.0).max(least);
        let track_height = (track_width * 0.87).min(height - 44.0);
        let track = Rect { x: 8.0, y: (height - track_height) / 2.0, width: track_width, height: track_height };
        let x = track.right() + if is_roomy { 32.0 } else { 14.0 };
        Self { arrangement, track, hub: Rect { x, y: 0.0, width: width - x, height }, width, rows }
    }

    pub fn corner(&self, corner: usize) -> Point {
        let (across, down) =
            [(INSET, 0.0), (1.0 - INSET, 0.0), (1.0, 0.5), (1.0 - INSET, 1.0), (INSET, 1.0), (0.0, 0.5)]
                [corner % CORNERS];
        ((self.track.x + across * self.track.width).round(), (self.track.y + down * self.track.height).round())
    }

    pub fn has_queue(&self, corner: usize) -> bool {
        self.rows[corner] > 0
    }

    /// How far round the track a place is, from 0 to 1. Place 5.5 is halfway from the last corner to the first.
    pub fn share_of_lap(&self, place: f64) -> f64 {
        let (mut covered, mut lap) = (0.0, 0.0);
        for corner in 0..CORNERS {
            let (from, to) = (self.corner(corner), self.corner(corner + 1));
            let side = ((to.0 - from.0).powi(2) + (to.1 - from.1).powi(2)).sqrt();
            covered += side * (place - corner as f64).clamp(0.0, 1.0);
            lap += side;
        }
        covered / lap
    }

    /// The box of a phase whose name is at its corner, and how far the track leans into it for each pixel of height.
    pub fn phase(&self, corner: usize) -> (Rect, f64) {
        let (middle, lowest) = if is_on_left(corner) { (5, 4) } else { (2, 3) };
        let middle_top = self.corner(middle).1 - HALF_NAME;
        let bottom = self.track.bottom() + HALF_NAME;
        let parting = match (self.rows[middle], self.rows[lowest]) {
            (0, _) => middle_top + WRAPPED_NAME,
            (_, 0) => bottom - 2.0 * HALF_NAME,
            _ => (middle_top + bottom) / 2.0,
        };
        let (top, bottom) = match corner {
            0 | 1 => (self.track.y - HALF_NAME, middle_top - 4.0),
            2 | 5 => (middle_top, parting),
            _ => (parting, bottom),
        };
        let (x, _) = self.corner(corner);
        let (left, right, notch) = if is_on_left(corner) {
            (0.0, x - GAP, x - self.track.x)
        } else {
            (x + GAP, self.width, self.track.right() - x)
        };
        (Rect { x: left, y: top, width: right - left, height: bottom - top }, notch / (self.track.height / 2.0))
    }
}

/// A side of the track on which some phase has a queue gets room for it. None if too little is left for the track.
fn large_track((width, height): Point, rows: [usize; CORNERS]) -> Option<Rect> {
    let [left, right] = [true, false].map(|side| {
        let corners = (0..CORNERS).filter(|&corner| is_on_left(corner) == side);
        GAP + corners.map(|corner| room_beside(width, corner, rows[corner])).fold(0.0, f64::max)
    });
    let tallest = height - 2.0 * HALF_NAME - 8.0;
    let track_width = (width - left - right).min(tallest * 1.4).min(520.0);
    let track_height = tallest.min((track_width * 0.9).max(track_width.min(330.0)));
    let x = (width - track_width) * left / (left + right);
    let track = Rect { x, y: (height - track_height) / 2.0, width: track_width, height: track_height };
    (track_width >= LEAST_AROUND.0 && track_height >= LEAST_AROUND.1).then_some(track)
}

/// What a corner's queue needs beyond the track's widest point. A short one lies mostly along the slope.
fn room_beside(width: f64, corner: usize, rows: usize) -> f64 {
    let queue = (width * 0.22).clamp(116.0, 230.0);
    match (corner, rows) {
        (_, 0) => NAMES_WIDTH,
        (2 | 5, _) | (_, 3..) => queue,
        _ => queue - 24.0,
    }
}
