declare i32 @__CxxFrameHandler3(...)
declare void @landfall.eh.begincatch(ptr, ptr) nounwind
declare void @landfall.eh.endcatch() nounwind
declare x86_stdcallcc void @_CxxThrowException(ptr, ptr) noreturn

; What C++ says of an `int` that it throws: its name, its size, and that it can be caught as nothing else.
@int.name = private global { ptr, ptr, [3 x i8] } { ptr null, ptr null, [3 x i8] c".H\00" }
@int.type = private constant { i32, ptr, [3 x i32], i32, ptr }
  { i32 1, ptr @int.name, [3 x i32] [i32 0, i32 -1, i32 0], i32 4, ptr null }
@int.types = private constant { i32, ptr } { i32 1, ptr @int.type }
@int.thrown = private constant { [3 x i32], ptr } { [3 x i32] zeroinitializer, ptr @int.types }

define internal void @raise() noreturn noinline {
  %exception = alloca i32
  call x86_stdcallcc void @_CxxThrowException(ptr %exception, ptr @int.thrown)
  unreachable
}
