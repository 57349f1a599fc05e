"""A Windows job object, to limit the memory of a process and its descendants, and kill them."""

import ctypes
import sys
from subprocess import Popen

assert sys.platform == "win32"

_EXTENDED_LIMITS = 9
_LIMIT_PROCESSES, _LIMIT_MEMORY, _KILL_ON_CLOSE = 0x8, 0x200, 0x2000
_SET_QUOTA_AND_TERMINATE = 0x101
_MOST_PROCESSES = 16
_MOST_MEMORY = 1_000_000_000

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = ctypes.c_void_p


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("priorities", ctypes.c_uint32 * 2),
    )


class _Limits(ctypes.Structure):
    _fields_ = (
        ("basic", _BasicLimits),
        ("counters", ctypes.c_uint64 * 6),
        ("process_memory", ctypes.c_size_t),
        ("job_memory", ctypes.c_size_t),
        ("peaks", ctypes.c_size_t * 2),
    )


class Job:
    """A process and all that it starts. Windows ends them even if our own process is killed."""

    def __init__(self, process: Popen[bytes]) -> None:
        """Put the process in a new job. If Windows refuses, kill it and raise `OSError`."""
        self._handle = ctypes.c_void_p(_kernel.CreateJobObjectW(None, None))
        flags = _LIMIT_PROCESSES | _LIMIT_MEMORY | _KILL_ON_CLOSE
        basic = _BasicLimits(flags=flags, processes=_MOST_PROCESSES)
        limits = _Limits(basic=basic, job_memory=_MOST_MEMORY)
        member = ctypes.c_void_p(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, process.pid))
        is_limited = (
            self._handle
            and member
            and _kernel.SetInformationJobObject(
                self._handle, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            and _kernel.AssignProcessToJobObject(self._handle, member)
        )
        error = ctypes.get_last_error()
        _kernel.CloseHandle(member)
        if not is_limited and process.poll() is None:  # one that has ended needs no job
            process.kill()
            self.end()
            raise ctypes.WinError(error)

    def end(self) -> None:
        """Kill the job's processes. Either call is enough, so their results are not checked."""
        _kernel.TerminateJobObject(self._handle, 1)
        _kernel.CloseHandle(self._handle)
