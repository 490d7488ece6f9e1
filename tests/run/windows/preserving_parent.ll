; A handler returns its continuation in `rax`, also where its parent's convention would preserve that register.
; targets: x86_64-windows
@text = private constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
declare void @raise_int(i32)
declare i32 @__CxxFrameHandler3(...)

define preserve_mostcc void @parent() noinline personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @raise_int(i32 1) to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  call i32 (ptr, ...) @printf(ptr @text, i32 1) [ "funclet"(token %catch) ]
  catchret from %catch to label %done
done:
  call i32 (ptr, ...) @printf(ptr @text, i32 2)
  ret void
}

define i32 @main() {
  call preserve_mostcc void @parent()
  ret i32 0
}
