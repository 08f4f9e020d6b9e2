//! What every kind of scene has on top of it: the path, and the candidate that is being tried.

use super::{Action, Pen, Trial};
use crate::picture::Point;
use lopper_model::scene::Scene;

fn stroke(colour: &str, width: f64, dashes: &str) -> String {
    format!(
        r#"fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}" stroke-linecap="round" stroke-linejoin="round""#
    )
}

impl Pen<'_> {
    pub(super) fn colour_of(&self, trial: Trial) -> &'static str {
        match trial {
            Trial::Chosen => self.accent,
            Trial::Refused(_) => self.palette.pruned,
            Trial::Undone => self.palette.undone,
        }
    }

    /// Draws the path, a next step that was refused or undone, and a line to what it conflicts with.
    pub(super) fn trail(&mut self, path: &[usize], action: &Action) {
        let points: Vec<Point> = path.iter().map(|&place| self.layout.centres[place]).collect();
        if points.len() > 1 {
            self.canvas.path(
                &points,
                false,
                &(stroke(self.accent, 5.0, "none") + r#" opacity=".6""#),
            );
        }
        let (from, spot, trial) = match &action.trial {
            None | Some((_, Trial::Chosen)) => return,
            Some((spot, trial @ Trial::Refused(Some(conflict)))) => (Some(conflict), spot, trial),
            Some((spot, trial)) => (path.last(), spot, trial),
        };
        if let Some(&from) = from {
            let ends = [from, spot.place].map(|place| self.layout.centres[place]);
            self.canvas.path(&ends, false, &stroke(self.colour_of(*trial), 3.5, "2 7"));
        }
    }

    /// Shades the places that are at fault, under what stands on them.
    pub(super) fn tint(&mut self, faulty: &[usize]) {
        let style = format!(r#"fill="{}" opacity=".22""#, self.palette.pruned);
        faulty.iter().for_each(|&place| self.frame(place, &style));
    }

    pub(super) fn overlay(&mut self, scene: &Scene, action: &Action) {
        for &place in &scene.ringed {
            self.frame(place, &stroke(self.palette.ink, 2.0, "none"));
        }
        for &place in &scene.faulty {
            self.frame(place, &(stroke(self.palette.pruned, 3.0, "none") + r#" class="faulty""#));
        }
        if let Some((spot, trial)) = &action.trial {
            let colour = self.colour_of(*trial);
            let dashes = if *trial == Trial::Undone { "5 6" } else { "none" };
            self.frame(spot.place, &(stroke(colour, 3.0, dashes) + r#" class="trial""#));
            if let Trial::Refused(conflict) = *trial {
                conflict.inspect(|&place| self.frame(place, &stroke(colour, 2.0, "2 5")));
                let ((x, y), ((width, height), radius)) =
                    (self.layout.centres[spot.place], self.layout.place);
                let inset = 3.0 + 0.25 * radius;
                let corner = (x + width / 2.0 - inset, y - height / 2.0 + inset);
                self.canvas.circle(corner, 9.0, &format!(r#"fill="{colour}""#));
                self.cross(corner, 3.5, self.palette.paper);
            }
        }
        for &(place, number) in &action.targets {
            self.frame(place, &format!(r#"fill="transparent" data-move="{number}""#));
        }
    }

    pub(super) fn cross(&mut self, (x, y): Point, arm: f64, colour: &str) {
        let (left, top, span) = (x - arm, y - arm, 2.0 * arm);
        let style = stroke(colour, 1.2 + arm / 5.0, "none");
        self.canvas.raw(format_args!(
            r#"<path d="M{left:.1} {top:.1}l{span} {span}m0 -{span}l-{span} {span}" {style}/>"#
        ));
    }

    fn frame(&mut self, place: usize, style: &str) {
        let ((x, y), ((width, height), radius)) = (self.layout.centres[place], self.layout.place);
        let corner = (x - width / 2.0 + 2.0, y - height / 2.0 + 2.0);
        self.canvas.rectangle(corner, (width - 4.0, height - 4.0), radius, style);
    }
}
