; How programs for Windows throw, and what runs a scenario there. An address in the runtime's tables is marked by `&`,
; and has the type `LINK`.

@__ImageBase = external dso_local constant i8
@int = internal global {ptr, ptr, [3 x i8]} {ptr null, ptr null, [3 x i8] c".H\00"}
@unsigned = internal global {ptr, ptr, [3 x i8]} {ptr null, ptr null, [3 x i8] c".I\00"}
@as.int = internal constant {i32, LINK, [5 x i32]} {i32 1, LINK &int, [5 x i32] [i32 0, i32 -1, i32 0, i32 4, i32 0]}
@as.unsigned = internal constant {i32, LINK, [5 x i32]} {i32 1, LINK &unsigned, [5 x i32] [i32 0, i32 -1, i32 0, i32 4, i32 0]}
@types.int = internal constant {i32, LINK} {i32 1, LINK &as.int}
@types.unsigned = internal constant {i32, LINK} {i32 1, LINK &as.unsigned}
@throws.int = internal constant {i32, i32, i32, LINK} {i32 0, i32 0, i32 0, LINK &types.int}
@throws.unsigned = internal constant {i32, LINK, i32, LINK} {i32 0, LINK &destroy, i32 0, LINK &types.unsigned}
@catch.int = private constant {i32, ptr} {i32 0, ptr @int}
@catch.unsigned = private constant {i32, ptr} {i32 8, ptr @unsigned}

declare x86_stdcallcc void @_CxxThrowException(ptr, ptr) noreturn
declare void @landfall.eh.begincatch(ptr, ptr) nounwind
declare void @landfall.eh.endcatch() nounwind
declare i32 @__CxxFrameHandler3(...)

; When an exception leaves a handler, i686's runtime destroys the handler's own before its locals, and x86-64's after.
; So only the number of calls is observed.
define internal x86_thiscallcc void @destroy(ptr %exception) {
  %old = load i64, ptr @destroyed
  %new = add i64 %old, 1
  store i64 %new, ptr @destroyed
  ret void
}

define internal void @throw.if.inlined(i1 %leaves, ptr %kind) {
  %exception = alloca i32
  br i1 %leaves, label %leave, label %stay
leave:
  store i32 77, ptr %exception
  call x86_stdcallcc void @_CxxThrowException(ptr %exception, ptr %kind)
  unreachable
stay:
  ret void
}

define internal void @run(ptr %scenario, i32 %input) personality ptr @__CxxFrameHandler3 {
  %hash = invoke i64 %scenario(ptr @private, i32 %input) to label %returned unwind label %thrown
returned:
  call void @observe(i64 %hash)
  br label %done
thrown:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %pad to label %done
done:
  %ending = phi i32 [0, %returned], [1, %handler]
  call void @after(i32 %ending)
  ret void
}

