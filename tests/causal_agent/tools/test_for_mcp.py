import asyncio
import os
import sys
from pathlib import Path

from mcp import StdioServerParameters, stdio_client

from tests.support.tool_calls import check_mcp


def test_the_real_client_on_standard_input():
    program = str(Path(sys.executable).with_name("causal-agent"))
    command = StdioServerParameters(command=program, args=["mcp"], env=dict(os.environ))
    asyncio.run(check_mcp(stdio_client(command, errlog=sys.__stderr__)))
