declare i32 @__CxxFrameHandler3(...)
declare void @landfall.eh.begincatch(ptr, ptr) nounwind
declare void @landfall.eh.endcatch() nounwind
declare void @_CxxThrowException(ptr, ptr) noreturn
@__ImageBase = external dso_local constant i8

; As in windows32.ll, but each address is a distance from the start of the image.
@int.name = private global { ptr, ptr, [3 x i8] } { ptr null, ptr null, [3 x i8] c".H\00" }
@int.type = private constant [7 x i32] [i32 1,
  i32 trunc (i64 sub (i64 ptrtoint (ptr @int.name to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32),
  i32 0, i32 -1, i32 0, i32 4, i32 0]
@int.types = private constant [2 x i32] [i32 1,
  i32 trunc (i64 sub (i64 ptrtoint (ptr @int.type to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32)]
@int.thrown = private constant [4 x i32] [i32 0, i32 0, i32 0,
  i32 trunc (i64 sub (i64 ptrtoint (ptr @int.types to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32)]

define internal void @raise() noreturn noinline {
  %exception = alloca i32
  call void @_CxxThrowException(ptr %exception, ptr @int.thrown)
  unreachable
}
