//! The numbers that bitcode gives to blocks, records, operations and flags.

use landfall_ir::*;

use crate::fields::Fields;

macro_rules! codes {
    ($($group:ident { $($name:ident = $code:literal),* $(,)? })*) => {
        $(pub mod $group { $(pub const $name: u64 = $code;)* })*
    };
}

codes! {
    block {
        INFO = 0, MODULE = 8, ATTRIBUTE_LISTS = 9, ATTRIBUTE_GROUPS = 10, CONSTANTS = 11, FUNCTION = 12,
        IDENTIFICATION = 13, NAMES = 14, METADATA = 15, ATTACHMENTS = 16, TYPES = 17, BUNDLE_TAGS = 21,
        ATTACHMENT_KINDS = 22, STRINGS = 23, SYNC_SCOPES = 26,
    }
    module {
        VERSION = 1, TRIPLE = 2, DATA_LAYOUT = 3, ASSEMBLY = 4, SECTION = 5, VARIABLE = 7, FUNCTION = 8, GC = 11,
        COMDAT = 12, ALIAS = 14, SOURCE_FILENAME = 16, IFUNC = 18,
    }
    ty {
        COUNT = 1, VOID = 2, FLOAT = 3, DOUBLE = 4, LABEL = 5, OPAQUE = 6, INTEGER = 7, TYPED_POINTER = 8, HALF = 10,
        ARRAY = 11, VECTOR = 12, X86_FP80 = 13, FP128 = 14, PPC_FP128 = 15, METADATA = 16, X86_MMX = 17,
        LITERAL_STRUCT = 18, NAME = 19, NAMED_STRUCT = 20, FUNCTION = 21, TOKEN = 22, BFLOAT = 23, X86_AMX = 24,
        POINTER = 25, TARGET = 26,
    }
    constant {
        SET_TYPE = 1, NULL = 2, UNDEF = 3, INTEGER = 4, WIDE_INTEGER = 5, FLOAT = 6, AGGREGATE = 7, STRING = 8,
        C_STRING = 9, BINARY = 10, CAST = 11, PLAIN_GEP = 12, SELECT = 13, EXTRACT_ELEMENT = 14, INSERT_ELEMENT = 15,
        SHUFFLE = 16, COMPARE = 17, RESIZING_SHUFFLE = 19, INBOUNDS_GEP = 20, BLOCK_ADDRESS = 21, DATA = 22,
        GEP_WITH_RANGE_INDEX = 24, UNARY = 25, POISON = 26, DSO_LOCAL_EQUIVALENT = 27, NO_CFI = 29, INLINE_ASM = 30,
        GEP_WITH_RANGE = 31, GEP = 32,
    }
    metadata {
        VALUE = 2, TUPLE = 3, NAME = 4, DISTINCT_TUPLE = 5, LOCATION = 7, NAMED = 10, ENUMERATOR = 14,
        EXPRESSION = 29, STRINGS = 35, GLOBAL_ATTACHMENTS = 36, INDEX_OFFSET = 38, INDEX = 39, ARGUMENT_LIST = 46,
    }
    function {
        BLOCKS = 1, BINARY = 2, CAST = 3, EXTRACT_ELEMENT = 6, INSERT_ELEMENT = 7, SHUFFLE = 8, RET = 10, BRANCH = 11,
        SWITCH = 12, INVOKE = 13, UNREACHABLE = 15, PHI = 16, ALLOCA = 19, LOAD = 20, VA_ARG = 23, EXTRACT_VALUE = 26,
        INSERT_VALUE = 27, COMPARE = 28, SELECT = 29, INDIRECT_BRANCH = 31, SAME_LOCATION = 33, CALL = 34,
        LOCATION = 35, FENCE = 36, RESUME = 39, ATOMIC_LOAD = 41, GEP = 43, STORE = 44, ATOMIC_STORE = 45,
        COMPARE_EXCHANGE = 46, LANDING_PAD = 47, CLEANUP_RET = 48, CATCH_RET = 49, CATCH_PAD = 50, CLEANUP_PAD = 51,
        CATCH_SWITCH = 52, BUNDLE = 55, UNARY = 56, CALL_BRANCH = 57, FREEZE = 58, ATOMIC_RMW = 59,
        LABEL_USERS = 60, DEBUG_VALUE = 61, DEBUG_DECLARE = 62, DEBUG_ASSIGN = 63, DEBUG_SIMPLE_VALUE = 64,
        DEBUG_LABEL = 65, DEBUG_DECLARE_VALUE = 66,
    }
}

pub fn cast(fields: &mut Fields) -> Result<Op> {
    use Op::*;
    #[rustfmt::skip]
    const CASTS: &[Op] = &[
        Trunc, ZExt, SExt, FpToUi, FpToSi, UiToFp, SiToFp, FpTrunc, FpExt, PtrToInt, IntToPtr, Bitcast, AddrSpaceCast,
        PtrToAddr,
    ];
    fields.index(CASTS, "cast").copied()
}

/// A binary operation on operands of type `ty`.
pub fn binary(fields: &mut Fields, ty: Type) -> Result<Op> {
    use Op::*;
    let op =
        *fields.index(&[Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor], "binary operation")?;
    Ok(match op {
        _ if !ty.scalar().is_float() => op,
        Add => FAdd,
        Sub => FSub,
        Mul => FMul,
        SDiv => FDiv,
        SRem => FRem,
        _ => op,
    })
}

pub fn comparison(fields: &mut Fields) -> Result<Op> {
    use IntPredicate::*;
    const FIRST_OF_INTEGERS: u64 = 32;
    let code = fields.number()?;
    Ok(match code.checked_sub(FIRST_OF_INTEGERS) {
        Some(index) => {
            Op::ICmp(*fields.entry(&[Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle], index, "comparison")?)
        }
        None => Op::FCmp(*fields.entry(FloatPredicate::ALL, code, "comparison")?),
    })
}

pub fn atomic_update(fields: &mut Fields) -> Result<RmwOp> {
    use RmwOp::*;
    #[rustfmt::skip]
    const UPDATES: &[RmwOp] = &[
        Xchg, Add, Sub, And, Nand, Or, Xor, Max, Min, UMax, UMin, FAdd, FSub, FMax, FMin, UIncWrap, UDecWrap, USubCond,
        USubSat, FMaximum, FMinimum,
    ];
    fields.index(UPDATES, "atomic operation").copied()
}

/// The flags of an operation, from their bits.
#[inline]
pub fn flags(op: Op, bits: u64) -> Flags {
    use Op::*;
    if bits == 0 {
        return Flags::empty();
    }
    let by_bit: &[Flags] = match op {
        Add | Sub | Mul | Shl | Trunc => &[Flags::NUW, Flags::NSW],
        UDiv | SDiv | LShr | AShr => &[Flags::EXACT],
        Or => &[Flags::DISJOINT],
        ZExt | UiToFp => &[Flags::NNEG],
        ICmp(_) => &[Flags::SAMESIGN],
        Gep => &[Flags::INBOUNDS, Flags::NUSW, Flags::NUW],
        FAdd | FSub | FMul | FDiv | FRem | FNeg | FpTrunc | FpExt | FCmp(_) | Select | Phi | Call => &[
            Flags::FAST,
            Flags::NNAN,
            Flags::NINF,
            Flags::NSZ,
            Flags::ARCP,
            Flags::CONTRACT,
            Flags::AFN,
            Flags::REASSOC,
        ],
        _ => &[],
    };
    (0..).zip(by_bit).filter(|(bit, _)| bits >> bit & 1 != 0).map(|(_, &flag)| flag).collect()
}

/// A calling convention, from the low ten bits of a number.
pub fn convention(bits: u64) -> CallConv {
    CallConv(bits as u16 & 0x3ff)
}
