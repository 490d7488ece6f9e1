//! The finished code of random functions is decoded and followed along its jumps, to see that the stack balances, that
//! callee-saved registers are saved before they change, and that the unwind rows are true at every instruction.

use std::collections::BTreeMap;

use iced_x86::{Decoder, DecoderOptions, FlowControl, Instruction, InstructionInfoFactory, Mnemonic, OpAccess, OpKind};

use crate::mir::*;
use crate::random::{Generator, seeds};
use crate::unwind::UnwindRule;
use crate::{Compiled, Options, Scratch, compile};

/// The state of the stack before an instruction.
#[derive(Clone, Copy, PartialEq, Debug)]
struct Stack {
    /// From the stack pointer to the canonical frame address.
    height: u32,
    /// Callee-saved registers that have been pushed and not popped.
    saved: RegSet,
}

fn register(register: iced_x86::Register) -> Reg {
    if register.is_gpr() { Reg(register.full_register().number() as u32) } else { Reg::NONE }
}

fn described_height(compiled: &Compiled, word: u32, offset: u32) -> u32 {
    let mut heights = compiled.unwind.iter().filter(|row| row.offset <= offset).filter_map(|row| match row.rule {
        UnwindRule::FrameAddress(_, height) => Some(height),
        _ => None,
    });
    heights.next_back().unwrap_or(word)
}

fn step(function: &Function, compiled: &Compiled, decoded: &Instruction, mut stack: Stack) -> Stack {
    let (word, operand) = (function.mode().word().bytes(), register(decoded.op0_register()));
    let callee_saved = function.convention.callee_saved;
    // Saves come first in a frame, so they are the pushes with nothing but other saves above them.
    let is_among_saves = stack.height == word * (1 + stack.saved.len());
    match decoded.mnemonic() {
        Mnemonic::Push => {
            if is_among_saves && callee_saved.contains(operand) && stack.saved.last() < Some(operand) {
                stack.saved.insert(operand);
            }
            stack.height += word;
        }
        Mnemonic::Pop => {
            assert!(is_among_saves && stack.saved.last() == Some(operand), "`{decoded}` restores nothing");
            stack.saved.remove(operand);
            stack.height -= word;
        }
        Mnemonic::Add if operand == Reg::RSP => stack.height -= decoded.immediate(1) as u32,
        Mnemonic::Sub if operand == Reg::RSP => stack.height += decoded.immediate(1) as u32,
        Mnemonic::Call => {
            let site = compiled.call_sites.iter().find(|site| u64::from(site.end) == decoded.next_ip());
            let site = site.expect("every call is listed");
            assert_eq!((stack.height as i32 - site.depth) % 16, 0, "the stack is not aligned at depth zero");
            stack.height -= function.calls[site.call].callee_pops;
        }
        Mnemonic::Ret => assert_eq!(stack.height, word),
        _ => {
            for used in InstructionInfoFactory::new().info(decoded).used_registers() {
                let is_written = !matches!(used.access(), OpAccess::Read | OpAccess::CondRead);
                let is_unsaved = (callee_saved - stack.saved).contains(register(used.register()));
                assert!(!(is_written && is_unsaved), "`{decoded}` changes a register that is not saved");
            }
        }
    }
    stack
}

fn follow(function: &Function, compiled: &Compiled) {
    let word = function.mode().word();
    let mut seen = BTreeMap::new();
    let mut pending = vec![(0, Stack { height: word.bytes(), saved: RegSet::EMPTY })];
    while let Some((offset, before)) = pending.pop() {
        if let Some(earlier) = seen.insert(offset, before) {
            assert_eq!(earlier.height, before.height, "two heights at {offset}");
            continue;
        }
        assert_eq!(described_height(compiled, word.bytes(), offset), before.height, "the row at {offset}");
        let code = &compiled.bytes[offset as usize..compiled.code_size as usize];
        let decoded = Decoder::with_ip(word.bits(), code, offset.into(), DecoderOptions::NONE).decode();
        assert!(!decoded.is_invalid(), "no instruction at {offset}");
        let (after, end) = (step(function, compiled, &decoded, before), decoded.next_ip() as u32);
        let site = compiled.call_sites.iter().find(|site| site.end == end);
        pending.extend(site.and_then(|site| site.landing).map(|landing| (landing, before)));
        let flow = decoded.flow_control();
        if site.is_none() && matches!(decoded.op0_kind(), OpKind::NearBranch32 | OpKind::NearBranch64) {
            pending.push((decoded.near_branch_target() as u32, after));
        }
        let may_not_return = site.is_some_and(|site| ends_its_block(function, site.call));
        let goes_on = matches!(flow, FlowControl::Next | FlowControl::ConditionalBranch) || site.is_some();
        if goes_on && !may_not_return {
            pending.push((end, after));
        }
    }
}

fn ends_its_block(function: &Function, call: CallId) -> bool {
    function.order.iter().any(|&block| match function.block_insts(block) {
        [.., last] if last.op != Op::Unreachable => false,
        insts => insts.iter().any(|inst| inst.op == Op::Call && inst.imm as u32 == call.as_u32()),
    })
}

#[test]
fn random_frames_balance_and_are_described() {
    let (mut scratch, mut shrink_wrapped) = (Scratch::default(), 0);
    for seed in seeds() {
        for optimize in [false, true] {
            let mut function = Generator::function(seed);
            let compiled = compile(&mut function, &Options { optimize, check: false, locate: true }, &mut scratch);
            if !function.convention.windows && !compiled.frame.frame_pointer {
                shrink_wrapped += usize::from(function.blocks[function.order[0]].frameless);
                let attempt = std::panic::AssertUnwindSafe(|| follow(&function, &compiled));
                assert!(std::panic::catch_unwind(attempt).is_ok(), "seed {seed}, optimize: {optimize}\n{function}");
            }
        }
    }
    assert!(shrink_wrapped > 0);
}
