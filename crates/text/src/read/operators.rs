//! The words that instructions and constant expressions share: operations, flags and predicates.

use landfall_ir::*;

use super::parser::Parser;

/// A binary operation or a cast.
#[inline(always)]
pub fn simple_op(word: &[u8]) -> Option<Op> {
    Some(match word {
        b"add" => Op::Add,
        b"sub" => Op::Sub,
        b"mul" => Op::Mul,
        b"udiv" => Op::UDiv,
        b"sdiv" => Op::SDiv,
        b"urem" => Op::URem,
        b"srem" => Op::SRem,
        b"shl" => Op::Shl,
        b"lshr" => Op::LShr,
        b"ashr" => Op::AShr,
        b"and" => Op::And,
        b"or" => Op::Or,
        b"xor" => Op::Xor,
        b"fadd" => Op::FAdd,
        b"fsub" => Op::FSub,
        b"fmul" => Op::FMul,
        b"fdiv" => Op::FDiv,
        b"frem" => Op::FRem,
        b"trunc" => Op::Trunc,
        b"zext" => Op::ZExt,
        b"sext" => Op::SExt,
        b"fptrunc" => Op::FpTrunc,
        b"fpext" => Op::FpExt,
        b"fptoui" => Op::FpToUi,
        b"fptosi" => Op::FpToSi,
        b"uitofp" => Op::UiToFp,
        b"sitofp" => Op::SiToFp,
        b"ptrtoint" => Op::PtrToInt,
        b"ptrtoaddr" => Op::PtrToAddr,
        b"inttoptr" => Op::IntToPtr,
        b"bitcast" => Op::Bitcast,
        b"addrspacecast" => Op::AddrSpaceCast,
        _ => return None,
    })
}

/// Any of the flags that `op` may have, in any order.
#[inline]
pub fn flags(p: &mut Parser, op: Op) -> Flags {
    let (allowed, mut flags) = (crate::flags::keywords(op), Flags::empty());
    if !p.peek().is_ascii_lowercase() || p.peek_at(1).is_ascii_digit() {
        return flags;
    }
    while let Some(&(flag, _)) = allowed.iter().find(|(_, word)| p.peek() == word.as_bytes()[0] && p.keyword(word)) {
        flags |= flag;
    }
    flags
}

/// What follows `icmp`.
#[inline]
pub fn int_comparison(p: &mut Parser) -> Result<(Op, Flags)> {
    let flags = if p.keyword("samesign") { Flags::SAMESIGN } else { Flags::empty() };
    Ok((Op::ICmp(p.expect_one_of("a comparison, such as `eq` or `slt`", IntPredicate::from_keyword)?), flags))
}

/// What follows `fcmp`.
pub fn float_comparison(p: &mut Parser) -> Result<(Op, Flags)> {
    let flags = flags(p, Op::FCmp(FloatPredicate::False));
    Ok((Op::FCmp(p.expect_one_of("a comparison, such as `oeq` or `ult`", FloatPredicate::from_keyword)?), flags))
}
