"""The seccomp filters: what submitted code may ask of Linux. Anything not listed is refused."""

import errno
import fcntl
import termios

import pyseccomp as seccomp

CLONE_THREAD = 0x10000
CLONE_NAMESPACES = 0x7E020000
# Absent on purpose: sockets, signals to others, tracing, leaving the process group, new programs,
# links, modes and owners (which Landlock does not cover), and memory that no limit counts.
ALLOWED = """
    read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2
    open openat stat fstat lstat newfstatat statx fstatfs access faccessat faccessat2 getdents64
    readlink readlinkat getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat
    renameat2 ftruncate fsync fdatasync umask sendto recvfrom poll ppoll select pselect6
    epoll_create1 epoll_ctl epoll_wait epoll_pwait
    brk mmap munmap mremap mprotect madvise mbind futex membarrier getrandom
    fork vfork wait4 waitid exit exit_group set_robust_list set_tid_address rseq seccomp
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend sigaltstack restart_syscall
    alarm setitimer getitimer pause nanosleep clock_nanosleep clock_gettime clock_getres
    gettimeofday time times getrusage getrlimit sched_yield sched_getaffinity getcpu
    getpid getppid gettid getuid geteuid getgid getegid uname sysinfo
""".split()  # noqa: SIM905
# Refused as "not permitted". The rest are "not implemented", so that libc tries an older call.
FORBIDDEN = "socket socketpair execve kill tgkill setsid setpgid chmod fchmod fchmodat"
REFUSE = seccomp.ERRNO(errno.EPERM)


def for_host() -> seccomp.SyscallFilter:
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))
    for name in ALLOWED:
        rules.add_rule(seccomp.ALLOW, name)
    for name in FORBIDDEN.split():
        rules.add_rule(REFUSE, name)
    rules.add_rule(seccomp.ALLOW, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_NAMESPACES, 0))
    only = {
        # Other commands of these two can have the kernel signal another process.
        ("fcntl", 1): [fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD]
        + [fcntl.F_GETFL, fcntl.F_SETFL],
        ("ioctl", 1): [termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO],
        ("prlimit64", 0): [0],  # its own limits
        ("prctl", 0): [38],  # PR_SET_NO_NEW_PRIVS, which loading a second filter repeats
    }
    for (name, position), values in only.items():
        for value in values:
            rules.add_rule(seccomp.ALLOW, name, seccomp.Arg(position, seccomp.EQ, value))
    return rules


def for_runner() -> seccomp.SyscallFilter:
    """For a thread that runs submitted code: it may start threads, but no process."""
    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    rules.add_rule(REFUSE, "fork")
    rules.add_rule(REFUSE, "vfork")
    rules.add_rule(REFUSE, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_THREAD, 0))
    return rules
