/* Usage: host [--if EXTENSION] FILE [BUILD_OPTIONS]. Runs FILE's kernel `test(got, want)` on the
 * first OpenCL device, and fails where the two arrays differ. With --if, a device that lacks the
 * extension skips the kernel and passes, as in many real suites. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ITEMS = 64, GROUP = 16, TEXT_SIZE = 65536 };

static void check(cl_int status, const char *what)
{
    if (status != CL_SUCCESS) {
        fprintf(stderr, "error: %s failed with %d\n", what, status);
        exit(1);
    }
}

static bool has_extension(cl_device_id device, const char *name)
{
    static char names[TEXT_SIZE];

    check(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof names, names, NULL),
          "clGetDeviceInfo");
    return strstr(names, name) != NULL;
}

static cl_kernel compile(cl_context context, cl_device_id device, const char *path,
                         const char *options)
{
    static char text[TEXT_SIZE];
    FILE *file = fopen(path, "r");
    cl_int status;

    if (!file) {
        perror(path);
        exit(2);
    }
    size_t size = fread(text, 1, sizeof text - 1, file);
    fclose(file);

    cl_program program =
        clCreateProgramWithSource(context, 1, (const char *[]){text}, &size, &status);
    check(status, "clCreateProgramWithSource");
    status = clBuildProgram(program, 1, &device, options, NULL, NULL);
    if (status != CL_SUCCESS && clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG,
                                                      sizeof text, text, NULL) == CL_SUCCESS)
        fputs(text, stderr);
    check(status, "clBuildProgram");

    cl_kernel kernel = clCreateKernel(program, "test", &status);
    check(status, "clCreateKernel");
    return kernel;
}

static void execute(cl_context context, cl_device_id device, cl_kernel kernel,
                    cl_int arrays[2][ITEMS])
{
    cl_mem buffers[2];
    cl_int status;
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);

    check(status, "clCreateCommandQueue");
    for (cl_uint i = 0; i < 2; i++) {
        buffers[i] =
            clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof arrays[i], arrays[i], &status);
        check(status, "clCreateBuffer");
        check(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]), "clSetKernelArg");
    }
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){ITEMS}, &(size_t){GROUP}, 0,
                                 NULL, NULL),
          "clEnqueueNDRangeKernel");
    for (cl_uint i = 0; i < 2; i++)
        check(clEnqueueReadBuffer(queue, buffers[i], CL_TRUE, 0, sizeof arrays[i], arrays[i], 0,
                                  NULL, NULL),
              "clEnqueueReadBuffer");
}

int main(int argc, char **argv)
{
    const char *extension = NULL;
    cl_platform_id platform;
    cl_device_id device;
    cl_int status;

    if (argc > 2 && strcmp(argv[1], "--if") == 0) {
        extension = argv[2];
        argc -= 2;
        argv += 2;
    }
    if (argc < 2) {
        fputs("Usage: host [--if EXTENSION] FILE [BUILD_OPTIONS]\n", stderr);
        return 2;
    }
    check(clGetPlatformIDs(1, &platform, NULL), "clGetPlatformIDs");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "clGetDeviceIDs");
    if (extension && !has_extension(device, extension)) {
        printf("no %s, skipping that half\n", extension);
        return 0;
    }

    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "clCreateContext");

    /* They start unequal, so that a kernel that never ran cannot pass. */
    cl_int arrays[2][ITEMS] = {{0}};
    memset(arrays[1], 0xff, sizeof arrays[1]);
    execute(context, device, compile(context, device, argv[1], argv[2]), arrays);
    for (int i = 0; i < ITEMS; i++) {
        if (arrays[0][i] != arrays[1][i]) {
            fprintf(stderr, "error: work-item %d got %d, expected %d\n", i, arrays[0][i],
                    arrays[1][i]);
            return 1;
        }
    }
    return 0;
}
