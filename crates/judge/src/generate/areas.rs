//! Arguments built in place: a call's area is opened, and its slots are filled with anything else in between.

use landfall_ir::Type;

use super::calls::{self, Passing};
use super::control::statements;
use super::places::{self, Region};
use super::writer::{Writer, emit, op};
use super::{handlers, hazards};

/// Gives the call's bundle, and the line that must follow it.
pub fn build(w: &mut Writer, slots: &[(Region, Passing)]) -> (Option<String>, Option<String>) {
    let fill = |w: &mut Writer| {
        w.scope.seal();
        for (slot, _) in slots {
            interrupt(w);
            places::add(w, slot.clone());
        }
        interrupt(w);
    };
    let spelled = |w: &Writer, slot: &Region| w.plan.spell(slot.shape.ty(w.plan));
    match slots {
        [] => (None, None),
        [(area, Passing::InAlloca)] => {
            let mark = op!(w, Type::PTR, "call ptr @llvm.stacksave.p0()");
            emit!(w, "{:#} = alloca inalloca {}, align 4", area.pointer, spelled(w, area));
            if w.plan.chance(30) {
                // As a destructor would, a cleanup uses the area that the exception abandons.
                places::initialize(w, area);
                handlers::with_cleanup(w, fill, |w| show(w, area));
            } else {
                w.nested(fill);
            }
            (None, Some(format!("call void @llvm.stackrestore.p0({mark})")))
        }
        _ => {
            let setup = op!(w, Type::TOKEN, "call token @llvm.call.preallocated.setup(i32 {})", slots.len());
            for (index, (slot, _)) in slots.iter().enumerate() {
                let (name, ty) = (&slot.pointer, spelled(w, slot));
                emit!(w, "{name:#} = call ptr @llvm.call.preallocated.arg({setup}, i32 {index}) preallocated({ty})");
            }
            let shown = w.plan.chance(30).then(|| &slots[0].0);
            shown.into_iter().for_each(|slot| places::initialize(w, slot));
            handlers::with_cleanup(w, fill, |w| {
                shown.into_iter().for_each(|slot| show(w, slot));
                emit!(w, "call void @llvm.call.preallocated.teardown({setup})");
            });
            (Some(format!("\"preallocated\"({setup})")), None)
        }
    }
}

fn show(w: &mut Writer, slot: &Region) {
    places::observe_region(w, slot);
    super::writer::call!(w, "void @observe({})", w.variables[0]);
}

/// What else happens while an area is half built.
fn interrupt(w: &mut Writer) {
    while w.scope.depth < 5 && w.plan.chance(35) {
        match w.plan.rng.u32(0..6) {
            0..3 => calls::call(w),
            3 | 4 => hazards::exit(w),
            _ => {
                // A jump or an exception may leave a dynamic alloca's scope, and it must not stay on top of the area.
                let mark = op!(w, Type::PTR, "call ptr @llvm.stacksave.p0()");
                statements(w, 1);
                emit!(w, "call void @llvm.stackrestore.p0({mark})");
            }
        }
    }
}
