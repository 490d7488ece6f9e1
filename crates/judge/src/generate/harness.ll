; What runs a scenario, and sees what it leaves behind however it ends.

@private = internal global [2 x i64] [i64 3, i64 -77], align 8

define weak void @quit.if(i1 %leaves) nounwind {
  br i1 %leaves, label %leave, label %stay
leave:
  call void @report(i32 3)
  call void @exit(i32 3)
  unreachable
stay:
  ret void
}

define internal void @run(ptr %scenario, i32 %input) personality ptr @__gxx_personality_v0 {
  %again = call i32 @_setjmp(ptr @buffer)
  %first = icmp eq i32 %again, 0
  br i1 %first, label %start, label %done
start:
  %hash = invoke i64 %scenario(ptr @private, i32 %input) to label %returned unwind label %thrown
returned:
  call void @observe(i64 %hash)
  br label %done
thrown:
  %pad = landingpad {ptr, i32} catch ptr null
  %exception = extractvalue {ptr, i32} %pad, 0
  call ptr @__cxa_begin_catch(ptr %exception)
  call void @__cxa_end_catch()
  br label %done
done:
  %ending = phi i32 [0, %returned], [1, %thrown], [2, %0]
  %low = load i64, ptr @private
  call void @observe(i64 %low)
  %high = load i64, ptr getelementptr (i8, ptr @private, i32 8)
  call void @observe(i64 %high)
  call void @report(i32 %ending)
  ret void
}
