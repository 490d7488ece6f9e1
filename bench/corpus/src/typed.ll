; What a managed language might emit for this, with its checks of bounds:
;
;   for (i = 0; i < count; i++)
;     if (job.input.samples[i] != 0) total += job.input.samples[i] * job.setup.gain.value + job.setup.bias.value;
;
; Each chain of loads comes after a check or a branch, so only the object types let it leave the loop.

@heap = internal global [8192 x i8] zeroinitializer, align 8
@format = private constant [4 x i8] c"%u\0A\00"

declare i32 @printf(ptr, ...)
declare void @abort() noreturn

define i32 @weigh(ptr "landfall-type"="Job" %job, i32 %count) noinline {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %i.next, %step ]
  %total = phi i32 [ 0, %entry ], [ %total.next, %step ]
  %more = icmp slt i32 %i, %count
  br i1 %more, label %check, label %done
check:
  %input = load ptr, ptr %job
  %samples = load ptr, ptr %input
  %length = load i32, ptr %samples
  %fits = icmp ult i32 %i, %length
  br i1 %fits, label %body, label %fail
body:
  %element = getelementptr inbounds { i32, [0 x i32] }, ptr %samples, i32 0, i32 1, i32 %i
  %sample = load i32, ptr %element
  %counts = icmp ne i32 %sample, 0
  br i1 %counts, label %add, label %step
add:
  %setup.field = getelementptr inbounds i8, ptr %job, i32 8
  %setup = load ptr, ptr %setup.field
  %gain.box = load ptr, ptr %setup
  %gain = load i32, ptr %gain.box
  %bias.field = getelementptr inbounds i8, ptr %setup, i32 8
  %bias.box = load ptr, ptr %bias.field
  %bias = load i32, ptr %bias.box
  %scaled = mul i32 %sample, %gain
  %term = add i32 %scaled, %bias
  %sum = add i32 %total, %term
  br label %step
step:
  %total.next = phi i32 [ %total, %body ], [ %sum, %add ]
  %i.next = add nsw i32 %i, 1
  br label %test
fail:
  call void @abort()
  unreachable
done:
  ret i32 %total
}

define internal ptr @object(i32 %offset, ptr %first, ptr %second) {
  %object = getelementptr i8, ptr @heap, i32 %offset
  store ptr %first, ptr %object
  %field = getelementptr i8, ptr %object, i32 8
  store ptr %second, ptr %field
  ret ptr %object
}

define i32 @main() {
entry:
  %gain = getelementptr i8, ptr @heap, i32 48
  %bias = getelementptr i8, ptr @heap, i32 56
  %samples = getelementptr i8, ptr @heap, i32 64
  store i32 7, ptr %bias
  store i32 2000, ptr %samples
  %setup = call ptr @object(i32 0, ptr %gain, ptr %bias)
  %input = call ptr @object(i32 16, ptr %samples, ptr null)
  %job = call ptr @object(i32 32, ptr %input, ptr %setup)
  br label %fill
fill:
  %i = phi i32 [ 1, %entry ], [ %i.next, %fill ]
  %element = getelementptr i32, ptr %samples, i32 %i
  %sample = urem i32 %i, 500
  store i32 %sample, ptr %element
  %i.next = add i32 %i, 1
  %filling = icmp ule i32 %i.next, 2000
  br i1 %filling, label %fill, label %repeat
repeat:
  %round = phi i32 [ 0, %fill ], [ %round.next, %repeat ]
  %hash = phi i32 [ 0, %fill ], [ %hash.next, %repeat ]
  store i32 %round, ptr %gain
  %weight = call i32 @weigh(ptr %job, i32 2000)
  %spread = mul i32 %hash, 31
  %hash.next = add i32 %spread, %weight
  %round.next = add i32 %round, 1
  %repeating = icmp ult i32 %round.next, 300000
  br i1 %repeating, label %repeat, label %done
done:
  call i32 (ptr, ...) @printf(ptr @format, i32 %hash.next)
  ret i32 0
}

!landfall.types = !{!0, !1, !2, !3, !4}
!0 = !{!"Job", i64 16, i64 8, i64 0, !"Input", i64 8, !"Setup"}
!1 = !{!"Input", i64 8, i64 8, i64 0, !"Array"}
!2 = !{!"Setup", i64 16, i64 8, i64 0, !"Box", i64 8, !"Box"}
!3 = !{!"Array", i64 4, i64 8}
!4 = !{!"Box", i64 4, i64 8}
