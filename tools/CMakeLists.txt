foreach(folder terminal commands/common commands/analyze commands/engine commands/rate
               commands/record commands/tourney commands/serve)
    add_subdirectory(../lib/${folder} ${folder})
endforeach()
foreach(folder common sources hex-analyze hex-engine hex-rate hex-record hex-tourney)
    add_subdirectory(${folder})
endforeach()
