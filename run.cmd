@echo off
rem For a double-click on Windows: hosts a game for the home network. With arguments it is ./run.
setlocal
if "%~1"=="" set PESTEN_LAN=1

rem Each is asked for its version, since the Microsoft Store puts a python.exe on the PATH that is no Python.
set "python="
for %%p in ("py -3" python python3) do (
    if not defined python (
        call %%~p -c "import sys; sys.exit(sys.version_info < (3, 11))" <nul >nul 2>&1
        if not errorlevel 1 set "python=%%~p"
    )
)

rem Explorer runs a file in a ZIP by unpacking only that file.
if not exist "%~dp0scripts\start.py" (
    echo Pak eerst het hele ZIP-bestand uit, en start run.cmd in de uitgepakte map.
    echo First extract the whole ZIP file, and start run.cmd in the extracted folder.
    if "%~1"=="" pause
    exit /b 1
)
if not defined python (
    echo Pesten heeft Python 3.11 of nieuwer nodig. Installeer het van https://www.python.org/downloads/ en start opnieuw.
    echo Pesten needs Python 3.11 or newer. Install it from https://www.python.org/downloads/ and start again.
    if "%~1"=="" pause
    exit /b 1
)

%python% "%~dp0scripts\start.py" %*
set status=%errorlevel%
if not %status%==0 if "%~1"=="" pause
exit /b %status%
