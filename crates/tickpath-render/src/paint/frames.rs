//! Chooses what each frame of an animation shows.

use crate::list::{DisplayList, Keyframe, Moment, Mover, Passage};

/// A smooth mover gets so many frames for each curve, so that it is seen to follow it.
const FRAMES_FOR_A_CURVE: usize = 8;
/// Where things glide, a moment gets up to so many.
const FRAMES_FOR_A_GLIDE: usize = 4;

#[derive(Clone, Copy)]
pub struct Shot {
    pub moment: Moment,
    /// How many ticks have passed since. A step that takes none counts as one.
    fraction: f64,
}

impl From<Moment> for Shot {
    fn from(moment: Moment) -> Self {
        Self { moment, fraction: 0.0 }
    }
}

impl Shot {
    /// How far a mover is through the step after the one that has ended, from 0 to 1.
    pub fn part_of_step(self, mover: &Mover, ended: usize) -> f64 {
        let [Keyframe(begins, ..), Keyframe(ends, ..), ..] = mover.keyframes[ended..] else { return 0.0 };
        let ticks_on = self.moment.0.saturating_sub(begins) as f64 + self.fraction;
        (ticks_on / (ends - begins).max(1) as f64).min(1.0)
    }
}

/// The ticks that each curve of the picked mover takes, if that is smooth.
fn drives<'a>(list: &'a DisplayList<'_>) -> impl Iterator<Item = u64> + 'a {
    let mover = &list.movers[list.picked];
    let curves = mover.keyframes.windows(2).filter(|pair| mover.is_smooth && matches!(pair[1].2, Passage::Curve(_)));
    curves.map(|pair| pair[1].0 - pair[0].0)
}

/// The frames that it takes to show everything, or else `most`.
pub fn wanted(list: &DisplayList<'_>, most: usize) -> usize {
    let gaps = list.timeline.moments.len() - 1;
    // Each gets as many as the next, so that every moment has a frame.
    let for_a_gap = if list.glides { ((most - 1) / gaps.max(1)).clamp(1, FRAMES_FOR_A_GLIDE) } else { 1 };
    ((gaps * for_a_gap).max(drives(list).count() * FRAMES_FOR_A_CURVE) + 1).min(most)
}

/// How many of so many frames a moment has, where things glide.
pub fn for_a_moment(list: &DisplayList<'_>, count: usize) -> usize {
    if list.glides { ((count - 1) / (list.timeline.moments.len() - 1).max(1)).max(1) } else { 1 }
}

/// So many frames, from the first moment to the last.
pub fn spread(list: &DisplayList<'_>, count: usize) -> Vec<Shot> {
    let moments = &list.timeline.moments;
    if let Some(longest_drive) = drives(list).max() {
        return even_in_time(moments, count, longest_drive);
    }
    let shots = for_a_moment(list, count);
    if shots > 1 {
        let shot = |pair: &[Moment], number: usize| {
            let ticks = (pair[1].0 - pair[0].0).max(1);
            Shot { moment: pair[0], fraction: ticks as f64 * number as f64 / shots as f64 }
        };
        let before_the_last = moments.windows(2).flat_map(|pair| (0..shots).map(move |number| shot(pair, number)));
        return before_the_last.chain([list.timeline.last().into()]).collect();
    }
    // The product can outgrow a `usize` of 32 bits.
    let index = |frame: usize| frame as u64 * (moments.len() - 1) as u64 / (count - 1).max(1) as u64;
    (0..count).map(|frame| moments[index(frame) as usize].into()).collect()
}

/// Frames that fall between the moments too. A gap of more than `longest_gap` ticks is hurried through.
fn even_in_time(moments: &[Moment], count: usize, longest_gap: u64) -> Vec<Shot> {
    let mut times = vec![0];
    for pair in moments.windows(2) {
        times.push(times[times.len() - 1] + (pair[1].0 - pair[0].0).min(longest_gap));
    }
    let frame = |frame: usize| {
        let time = times[times.len() - 1] as f64 * (frame as f64 / (count - 1) as f64);
        let next = times.partition_point(|&reached| reached as f64 <= time);
        let Moment(tick, ended) = moments[next - 1];
        let ticks_on = moments.get(next).map_or(0.0, |later| {
            (later.0 - tick) as f64 * (time - times[next - 1] as f64) / (times[next] - times[next - 1]) as f64
        });
        Shot { moment: Moment(tick + ticks_on as u64, ended), fraction: ticks_on.fract() }
    };
    (0..count).map(frame).collect()
}
