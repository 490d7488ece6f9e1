; opt: --passes funclet-clone
; The body and a handler share a loop. Each copy keeps only the way out that is its own.
target triple = "x86_64-pc-windows-msvc"
@counter = external global i32
declare void @work()
declare i32 @__CxxFrameHandler3(...)

define i32 @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %loop unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ 5, %handler ], [ %next, %loop ]
  %next = add i32 %i, 1
  store volatile i32 %next, ptr @counter
  %more = icmp ult i32 %next, 9
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}

; A copied call is told its funclet.
define void @calls() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %shared unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  br label %shared
shared:
  call void @work()
  unreachable
}
