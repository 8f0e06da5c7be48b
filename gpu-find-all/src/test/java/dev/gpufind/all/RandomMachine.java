package dev.gpufind.all;

import dev.gpufind.api.Platform;
import dev.gpufind.api.Purpose;
import dev.gpufind.api.Query;
import dev.gpufind.api.Scope;
import dev.gpufind.core.GpuFind;
import dev.gpufind.testkit.FakeArchitecture;
import dev.gpufind.testkit.FakeInstalls;
import dev.gpufind.testkit.FakeLibrary;
import dev.gpufind.testkit.FakeMachine;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** A seeded machine with several installs, some of them damaged, and variables that name them. */
final class RandomMachine {
  private static final List<String> CUDA_RELEASES = List.of("11.8", "12.1", "12.4", "13.0");
  private static final List<String> ROCM_RELEASES = List.of("5.7.1", "6.2.4", "6.4.0");

  final Map<String, String> variables = new HashMap<>();
  final List<String> roots = new ArrayList<>();
  final List<Query> queries = new ArrayList<>();
  private final Random random;
  private final FakeMachine machine;

  RandomMachine(Path top, long seed) {
    // Neighbouring seeds would give nearly the same first draws.
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    machine = FakeMachine.at(top);
    for (String root : List.of("/usr", "/usr/local/cuda", "/opt/cuda-12.4", "/sw/a", "/sw/b")) {
      addCuda(root);
    }
    for (String root : List.of("/usr/local", "/opt/rocm", "/opt/rocm-6.2.4", "/sw/c")) {
      addRocm(root);
    }
    for (String name : List.of("CUDA_HOME", "CUDA_PATH", "ROCM_PATH", "HSA_PATH", "CONDA_PREFIX")) {
      if (random.nextInt(3) == 0) {
        variables.put(name, pick(roots) + pick(List.of("", "/", "/bin", "/gone")));
      }
    }
    variables.put("PATH", pick(roots) + "/bin:" + pick(roots) + "/bin");
    variables.put("LD_LIBRARY_PATH", pick(roots) + "/lib64:" + pick(roots) + "/lib");
    variables.put("CPATH", pick(roots) + "/include");
    for (Purpose purpose : Purpose.values()) {
      queries.add(Query.of("cuda", purpose));
      queries.add(Query.of("cuda", purpose).require("cublas", "nvcc").version(">=12"));
      queries.add(Query.of("rocm", purpose).require("hipblas"));
      queries.add(Query.of("hsa", purpose));
    }
  }

  GpuFind finder() {
    return builder().build();
  }

  GpuFind.Builder builder() {
    return GpuFind.builder()
        .sysroot(machine.top())
        .platform(Platform.parse(machine.platform()))
        .timeout(Duration.ofMinutes(1))
        .variables(variables);
  }

  /** Returns hints of which most are missing and some name one install twice. */
  Scope hints(int count) {
    return Scope.DEFAULT.hint(
        IntStream.range(0, count)
            .mapToObj(i -> random.nextInt(8) > 0 ? "/none/" + i : pick(roots) + "/bin")
            .toArray(String[]::new));
  }

  private void addCuda(String root) {
    String release = pick(CUDA_RELEASES);
    FakeInstalls.on(machine).cuda(root, release);
    roots.add(root);
    damage(root + "/lib64/libcudart.so." + release + ".127");
    damage(root + "/lib64/libcublas.so." + release + ".0.127");
    drop(root, "bin/nvcc", "include/cuda_runtime_api.h", "include/cublas_v2.h", "version.json");
  }

  private void addRocm(String root) {
    FakeInstalls.on(machine).rocm(root, pick(ROCM_RELEASES));
    roots.add(root);
    damage(root + "/lib/libamdhip64.so");
    drop(root, "bin/hipcc", "include/hip", "include/hsa", "include/hipblas", ".info");
  }

  private void damage(String library) {
    switch (random.nextInt(8)) {
      case 0 -> machine.remove(library);
      case 1 -> machine.text(library, "");
      case 2 ->
          machine.library(library, FakeLibrary.plain().architecture(FakeArchitecture.AARCH64));
      default -> {}
    }
  }

  private void drop(String root, String... files) {
    for (String file : files) {
      if (random.nextInt(5) == 0) {
        machine.remove(root + "/" + file);
      }
    }
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
