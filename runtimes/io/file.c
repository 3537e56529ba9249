#include "runtimes/io/file.h"

#include "core/status.h"
#include "runtimes/io/job.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 4096 };

struct file_job {
    struct job job;
    int flags;
    int64_t offset;
    int64_t most;
    const char *path;
    /* The `most` bytes to write, the path, and the job's `what`. */
    char bytes[];
};

/* Files under /proc say that they are empty, so the size is only a first guess. */
static int read_all(struct file_job *file, int descriptor) {
    struct stat status;
    if (fstat(descriptor, &status) != 0 ||
        (file->offset && lseek(descriptor, file->offset, SEEK_SET) < 0))
        return errno;
    int64_t limit = file->most < 0 ? ACTIUM_MAX_BYTES + 1 : file->most;
    int64_t expected = status.st_size > file->offset ? status.st_size - file->offset : 0;
    if (file->most < 0 && expected >= limit)
        return EFBIG;
    actium_message *result = &file->job.result;
    for (int64_t capacity = 0; result->size < limit;) {
        if (result->size == capacity) {
            capacity = capacity ? 2 * capacity : expected + FIRST_CAPACITY;
            capacity = capacity < limit ? capacity : limit;
            void *grown = realloc((void *)result->data, (size_t)capacity);
            if (!grown)
                return ENOMEM;
            result->data = grown;
        }
        ssize_t size = read(descriptor, (char *)result->data + result->size,
                            (size_t)(capacity - result->size));
        if (size == 0 || (size < 0 && errno != EINTR))
            return size ? errno : 0;
        result->size += size > 0 ? size : 0;
    }
    return file->most < 0 ? EFBIG : 0;
}

static int write_all(const struct file_job *file, int descriptor) {
    for (int64_t done = 0; done < file->most;) {
        ssize_t size = write(descriptor, file->bytes + done, (size_t)(file->most - done));
        if (size < 0 && errno != EINTR)
            return errno;
        done += size > 0 ? size : 0;
    }
    return 0;
}

static void work(struct job *job) {
    struct file_job *file = CONTAINER_OF(job, struct file_job, job);
    int descriptor = open(file->path, file->flags | O_CLOEXEC | O_NOCTTY, 0666);
    if (descriptor < 0) {
        job->error = errno;
        return;
    }
    job->error = file->flags == O_RDONLY ? read_all(file, descriptor) : write_all(file, descriptor);
    if (close(descriptor) != 0 && !job->error)
        job->error = errno;
}

static struct file_job *new_job(const char *verb, const char *path, size_t size) {
    char *printable = ac_text_copy_line(path);
    struct file_job *file =
        printable ? ac_job_new(sizeof *file, size + strlen(verb) + 2 * (strlen(path) + 1), work)
                  : NULL;
    if (file) {
        file->path = file->bytes + size;
        char *what = stpcpy(file->bytes + size, path) + 1;
        stpcpy(stpcpy(what, verb), printable);
        file->job.what = what;
    }
    free(printable);
    return file;
}

actium_future ac_read_file(actium_runtime *rt, const char *path, int64_t offset, int64_t most) {
    struct file_job *file = new_job("read ", path, 0);
    if (!file)
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    file->flags = O_RDONLY;
    file->offset = offset;
    file->most = most;
    return ac_job_start(rt, &file->job);
}

actium_future ac_write_file(actium_runtime *rt, const char *path, const void *data, size_t size,
                            bool append) {
    struct file_job *file = new_job("write ", path, size);
    if (!file)
        return ac_refuse_plainly(rt, ACTIUM_NO_MEMORY);
    file->flags = O_WRONLY | O_CREAT | (append ? O_APPEND : O_TRUNC);
    file->most = (int64_t)size;
    if (size)
        memcpy(file->bytes, data, size);
    return ac_job_start(rt, &file->job);
}
