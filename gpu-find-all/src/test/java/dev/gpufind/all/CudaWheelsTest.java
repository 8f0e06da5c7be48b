package dev.gpufind.all;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.gpufind.api.Scope;
import dev.gpufind.testkit.FakeLibrary;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** CUDA from pip, and the libraries that are installed apart from a toolkit. */
class CudaWheelsTest extends LayoutCase {
  private static final String NVIDIA = PACKAGES + "/nvidia";

  @BeforeEach
  void activate() {
    addDriver();
    machine.folder(PACKAGES);
    variables.put("VIRTUAL_ENV", "/venv");
  }

  private void wheel(String name, String library) {
    machine.folder(PACKAGES + "/nvidia_" + name + ".dist-info").library(NVIDIA + "/" + library);
  }

  private void runtime12() {
    wheel("cuda_runtime_cu12-12.8.90", "cuda_runtime/lib/libcudart.so.12");
    installs.cudaHeaders(NVIDIA + "/cuda_runtime/include", "12.8");
  }

  private void runtime13() {
    wheel("cuda_runtime-13.0.96", "cu13/lib/libcudart.so.13");
    installs.cudaHeaders(NVIDIA + "/cu13/include", "13.0");
  }

  @Test
  void runtimeWheelBuildsOnlyWithTheCompilersHeaders() {
    runtime12();
    machine.remove(NVIDIA + "/cuda_runtime/include/crt");
    find(BUILD_CUDA).notFound().problems("incomplete-install");
    machine.header(NVIDIA + "/cuda_nvcc/include/crt/host_defines.h");
    find(BUILD_CUDA).root(NVIDIA).includes(NVIDIA + "/cuda_nvcc/include").quiet();
  }

  @Test
  void twelveAndThirteenShareNothing() {
    runtime12();
    runtime13();
    wheel("cublas_cu12-12.8.4.1", "cublas/lib/libcublas.so.12");
    wheel("cudnn_cu12-9.10.2", "cudnn/lib/libcudnn.so.9");
    wheel("cusparselt_cu12-0.7.1", "cusparselt/lib/libcusparseLt.so.0");
    wheel("nccl_cu13-2.27.7", "nccl/lib/libnccl.so.2");
    assertListed("cuda", NVIDIA + "/cu13", NVIDIA);
    assertListed(Scope.DEFAULT.root(NVIDIA), "cuda", NVIDIA);
    find(RUN_CUDA.require("nccl"))
        .version("13.0")
        .lacks("cublas")
        .lacks("cudnn")
        .lacks("cusparseLt");
    find(RUN_CUDA.require("cudnn", "cublas", "cusparseLt")).version("12.8").lacks("nccl");
  }

  @Test
  void elevenAndTwelveShareFoldersButNoLibraries() {
    runtime12();
    machine.folder(PACKAGES + "/nvidia_cuda_runtime_cu11-11.7.99.dist-info");
    machine.library(
        NVIDIA + "/cuda_runtime/lib/libcudart.so.11.0",
        FakeLibrary.plain().soname("libcudart.so.11.0"));
    wheel("cublas_cu11-11.10.3.66", "cublas/lib/libcublas.so.11");
    wheel("cufft_cu12-11.3.3.83", "cufft/lib/libcufft.so.11");
    wheel("curand_cu11-10.2.10.91", "curand/lib/libcurand.so.10");
    find(RUN_CUDA).version("12.8").lacks("cublas").lacks("curand").quiet();
    find(RUN_CUDA.version("11.7").require("cublas", "curand")).lacks("cufft").quiet();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/venv", PACKAGES, NVIDIA, NVIDIA + "/cu13"})
  void thirteenAnswersToEachFolderAboveIt(String root) {
    runtime13();
    find(BUILD_CUDA.in(Scope.DEFAULT.root(root))).root(NVIDIA + "/cu13").quiet();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cuda_runtime", "cuda_nvcc"})
  void twelveAnswersToTheFolderOfOneWheel(String wheel) {
    runtime12();
    machine.program(NVIDIA + "/cuda_nvcc/bin/ptxas");
    variables.put("CUDA_HOME", NVIDIA + "/" + wheel);
    find(BUILD_CUDA).root(NVIDIA).origin("CUDA_HOME").quiet();
  }

  @Test
  void inactiveWheelsComeLast() {
    runtime12();
    installs.cuda("/usr/local/cuda", "12.1");
    machine
        .program("/usr/bin/python3")
        .link("/venv/bin/python3", "/usr/bin/python3")
        .library("/usr/local/lib/python3.12/dist-packages/nvidia/cu13/lib/libcudart.so.13")
        .library("/home/u/.local/lib/python3.12/site-packages/nvidia/cu13/lib/libcudart.so.13");
    variables.clear();
    variables.put("PATH", "/venv/bin:/usr/bin");
    variables.put("HOME", "/home/u");
    assertListed(
        "cuda",
        "/usr/local/cuda",
        NVIDIA,
        "/usr/local/lib/python3.12/dist-packages/nvidia/cu13",
        "/home/u/.local/lib/python3.12/site-packages/nvidia/cu13");
  }

  @Test
  void aLinkToAPythonBringsItsWheelsUnlessItIsAVirtualEnvironments() {
    String wheel = "/opt/py/lib/python3.12/site-packages/nvidia/cu13";
    machine
        .program("/opt/py/bin/python3.12")
        .link("/home/u/tools/bin/python", "/opt/py/bin/python3.12")
        .library(wheel + "/lib/libcudart.so.13");
    variables.clear();
    variables.put("PATH", "/home/u/tools/bin");
    assertListed("cuda", wheel);

    machine.text("/home/u/tools/pyvenv.cfg", "home = /opt/py/bin");
    assertListed("cuda");
  }

  @Test
  void toolkitTakesCudnnFromAWheelOfItsMajor() {
    installs.cuda("/usr/local/cuda", "12.4").cuda("/usr/local/cuda-13.0", "13.0");
    wheel("cudnn_cu12-9.10.2", "cudnn/lib/libcudnn.so.9");
    find(RUN_CUDA).has("cudnn", NVIDIA + "/cudnn/lib/libcudnn.so.9").quiet();
    find(RUN_CUDA.version("13")).lacks("cudnn");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/dnn", "/dnn/lib", "'/dnn'"})
  void cudnnPathBeatsTheSystemsCopy(String value) {
    installs.cuda("/usr/local/cuda", "12.4");
    machine.library(SYSTEM_LIB + "/libcudnn.so.9", LINKED).header("/usr/include/cudnn.h");
    machine.library("/dnn/lib/libcudnn.so.9", LINKED).header("/dnn/include/cudnn.h");
    find(BUILD_CUDA.require("cudnn")).has("cudnn", SYSTEM_LIB + "/libcudnn.so").quiet();
    variables.put("CUDNN_PATH", value);
    find(BUILD_CUDA.require("cudnn")).has("cudnn", "/dnn/lib/libcudnn.so").includes("/dnn/include");
  }

  @Test
  void staleVariableOfAPartMattersOnlyIfThePartIsRequired() {
    installs.cuda("/usr/local/cuda", "12.4");
    variables.put("NCCL_HOME", "/gone");
    find(RUN_CUDA).quiet();
    find(RUN_CUDA.require("nccl")).notFound().problems("incomplete-install", "stale-variable");
    machine.library(SYSTEM_LIB + "/libnccl.so.2");
    find(RUN_CUDA.require("nccl")).root("/usr/local/cuda").problems("stale-variable");
  }

  @Test
  void requiredCudnnIsFoundThroughTheLoadersConfiguration() {
    installs.cuda("/usr/local/cuda", "12.4");
    machine.library("/opt/dnn/lib/libcudnn.so.9").text("/etc/ld.so.conf", "/opt/dnn/lib\n");
    find(RUN_CUDA.require("cudnn")).has("cudnn", "/opt/dnn/lib/libcudnn.so.9");
  }

  @Test
  void cudnnIsJudgedByTheNeedsOfItsOwnSubLibraries() {
    installs.cuda("/usr/local/cuda", "12.4");
    machine
        .library(SYSTEM_LIB + "/libcudnn.so.8")
        .library(
            SYSTEM_LIB + "/libcudnn_cnn_infer.so.8", FakeLibrary.plain().needs("libcublas.so.11"))
        .library(SYSTEM_LIB + "/libcudnn_ops.so.9", FakeLibrary.plain().needs("libcublas.so.12"));
    find(RUN_CUDA).lacks("cudnn");
    machine.library(SYSTEM_LIB + "/libcudnn.so.9");
    find(RUN_CUDA).has("cudnn", SYSTEM_LIB + "/libcudnn.so.9");
  }

  @Test
  void ncclBesideAnotherMajorsRuntimeIsNotTaken() {
    installs.cuda("/new", "12.4").cuda("/old", "11.8");
    machine.library("/old/lib64/libnccl.so.2");
    variables.put("LD_LIBRARY_PATH", "/new/lib64:/old/lib64");
    find(RUN_CUDA).root("/new").lacks("nccl");
    find(RUN_CUDA.require("nccl")).root("/old");
  }

  @ParameterizedTest
  @CsvSource({"/opt/nccl_2.20.5-1+cuda11.0,false", "/opt/nccl_2.20.5-1+cuda12.2,true"})
  void archivesNameTheirMajor(String home, boolean taken) {
    installs.cuda("/usr/local/cuda", "12.4");
    machine.library(home + "/lib/libnccl.so.2");
    variables.put("NCCL_HOME", home);
    assertEquals(taken, find(RUN_CUDA).install().components().containsKey("nccl"));
  }
}
