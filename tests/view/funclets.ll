; view: --function f -O0
target triple = "i686-pc-windows-msvc"

declare i32 @__CxxFrameHandler3(...)
declare void @take(ptr inalloca(<{ i32, i32 }>))
declare void @make(ptr)
declare void @handle()

define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  %outer = alloca inalloca <{ i32, i32 }>
  %inner = alloca inalloca <{ i32, i32 }>
  invoke void @make(ptr %inner) to label %made unwind label %cleanup
made:
  call void @take(ptr inalloca(<{ i32, i32 }>) %inner)
  call void @take(ptr inalloca(<{ i32, i32 }>) %outer)
  br label %done
cleanup:
  %pad = cleanuppad within none []
  call void @handle() [ "funclet"(token %pad) ]
  cleanupret from %pad unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %caught = catchpad within %switch [ptr null, i32 64, ptr null]
  br label %handler
handler:
  call void @handle() [ "funclet"(token %caught) ]
  catchret from %caught to label %done
done:
  ret void
}
