; A function to look at with `landfall view`: a loop that builds an argument in place, calls what may throw, and catches.
target triple = "i686-pc-windows-msvc"

%Request = type <{ i32, i32 }>

declare i32 @__CxxFrameHandler3(...)
declare void @wait(i32) memory(inaccessiblemem: readwrite)
declare i1 @send(ptr inalloca(%Request)) memory(argmem: readwrite, inaccessiblemem: readwrite)
declare void @log(i32) nounwind willreturn memory(inaccessiblemem: readwrite)

define i32 @retry(ptr noalias %delay, ptr noalias %channel) personality ptr @__CxxFrameHandler3 {
entry:
  br label %attempt

attempt:
  %tries = phi i32 [ 1, %entry ], [ %more, %again ]
  %pause = load i32, ptr %delay
  call void @wait(i32 %pause)
  %id = load i32, ptr %channel
  %request = alloca inalloca %Request
  store i32 %id, ptr %request
  %serial = getelementptr i8, ptr %request, i32 4
  store i32 %tries, ptr %serial
  %sent = invoke i1 @send(ptr inalloca(%Request) %request) to label %answered unwind label %dispatch

answered:
  br i1 %sent, label %done, label %again

dispatch:
  %switch = catchswitch within none [label %failed] unwind to caller

failed:
  %caught = catchpad within %switch [ptr null, i32 64, ptr null]
  call void @log(i32 %tries) [ "funclet"(token %caught) ]
  catchret from %caught to label %again

again:
  %more = add i32 %tries, 1
  br label %attempt

done:
  ret i32 %tries
}
