//! Public names that Hexloop itself does not use. They stay so that other programs keep compiling.

/// What [`Op::FirstWrite`](crate::Op::FirstWrite) takes for the `slow_factors` of
/// [`Op::FirstUseOrSlower`](crate::Op::FirstUseOrSlower).
pub const SLOW_BUILD_FACTORS: [u32; 2] = [3, 5];
