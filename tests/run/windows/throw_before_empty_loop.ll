; The unwinder looks at what follows a call, which here is a loop of nothing but jumps.
@text = private constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
declare void @raise_int(i32)
declare i32 @__CxxFrameHandler3(...)

define i32 @main() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @raise_int(i32 1) to label %forever unwind label %dispatch
forever:
  br label %forever
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %catch to label %done
done:
  call i32 (ptr, ...) @printf(ptr @text, i32 1)
  ret i32 0
}
